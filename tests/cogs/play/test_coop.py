from bot.game.models import GameSlot
from bot.game.modes import Mode
from tests.rig.arrange import LAST_MOVE, game_at, put_game


async def test_anyone_moves_the_channels_board_and_the_last_mover_is_shown(world):
    board = await world.command(world.ada, "coop")
    await board.move()
    assert "Last move: Ada" in board.text
    await world.restart()
    await board.seen_by(world.ben).move()
    assert "Last move: Ben" in board.text and board.screen.moves == 2
    await world.env.advance_time(60)
    assert (await world.command(world.ben, "coop")).screen.alts == board.screen.alts
    other = await world.command(world.ada, "coop", world.server.create_text_channel("other"))
    assert other.screen.moves == 0


async def test_it_counts_for_nobody(world):
    board = await world.command(world.ada, "coop")
    await board.move(20)
    assert board.screen.score > 0
    assert "Nobody" in (await world.command(world.ada, "leaderboard")).text
    assert "none of these yet" in (await world.command(world.ada, "stats")).text
    assert (await world.command(world.ada, "2048")).screen.best == 0


async def test_it_can_be_started_again_only_once_it_is_over(world):
    slot = GameSlot(Mode.COOP, scope=world.channel.id)
    await put_game(world.database, slot, game_at(LAST_MOVE, score=700))
    board = await world.command(world.ada, "coop")
    assert board.screen.enabled == ["⬆️", "⬅️", "⬇️", "➡️"]
    await board.press("⬅️")
    assert "Game over" in board.text
    await board.seen_by(world.ben).press("New game")
    assert (board.screen.moves, board.screen.best) == (0, 700)


async def test_with_no_network_two_can_take_turns_without_a_pause(world):
    board = await world.command(world.ada, "coop")
    for player in (world.ada, world.ben) * 3:
        await board.seen_by(player).move()
    assert board.screen.moves == 6
