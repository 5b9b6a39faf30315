import re
from io import BytesIO

import pytest
from PIL import Image

from bot.coach.search import weigh_moves
from bot.db.database import Statement
from bot.engine.game import Game
from bot.game import store as games
from tests.rig.arrange import LAST_MOVE, SEED, put_game, solo
from tests.rig.screen import ARROWS

PAIR = "2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0"
ALL_ARROWS = ["⬆️", "⬅️", "⬇️", "➡️"]


async def test_a_new_board(world):
    board = await world.command(world.ada, "2048")
    assert "Ada's game" in board.text
    assert (board.screen.score, board.screen.best, board.screen.moves) == (0, 0, 0)
    assert list(board.screen.buttons) == [
        "New game",
        "▪️",
        *ALL_ARROWS,
        "Undo",
        "Hint",
        "Type moves",
    ]
    assert "Undo" not in board.screen.enabled
    assert len(board.screen.board.empty_cells) == 14
    assert board.message.flags.components_v2 and not board.is_private
    assert Image.open(BytesIO(await board.upload())).size == (480, 480)


async def test_commands_install_anywhere_and_need_no_privileged_intent(world):
    bot = world.env.bot
    command = bot.tree.get_command("2048").to_dict(bot.tree)
    assert (command["integration_types"], command["contexts"]) == ([0, 1], [0, 1, 2])
    assert [name for name, is_on in bot.intents if is_on] == ["guilds"]


async def test_alt_text_is_the_whole_position(world):
    board = await world.game(world.ada, "2 4 0 8/0 0 0 0/0 16 0 0/0 0 0 2048", score=1234)
    assert board.screen.alts == [
        "Score 1,234. Row 1: 2, 4, empty, 8. Row 2: empty, empty, empty, empty. "
        "Row 3: empty, 16, empty, empty. Row 4: empty, empty, empty, 2048."
    ]


async def test_a_click_edits_the_message_in_one_request(world):
    board = await world.game(world.ada, PAIR)
    picture, requests = await board.upload(), len(world.env.http_requests)
    await board.press("⬅️")
    assert len(world.env.http_requests) == requests + 1
    assert "Score 4 (+4)" in board.text
    assert board.screen.board == (await world.saved(world.ada)).game.board
    assert len(board.message.attachments) == 1 and await board.upload() != picture


async def test_a_move_that_changes_nothing_is_quietly_acknowledged(world):
    board = await world.game(world.ada, PAIR)
    before = await world.saved(world.ada)
    result = await board.press("⬆️")
    assert result.deferred and not result.followups
    assert await world.saved(world.ada) == before


async def test_one_game_in_every_server_and_in_dms(world):
    board = await world.game(world.ada, PAIR)
    await board.move(3)
    away, channel = world.elsewhere(world.ada)
    assert (await world.command(away, "2048", channel)).screen.alts == board.screen.alts
    in_dm = await world.dm(world.ada, "2048")
    await in_dm.move()
    assert in_dm.screen.moves == 4


async def test_a_private_board_does_not_time_out(world):
    board = await world.command(world.ada, "2048", private=True)
    await world.env.advance_time(3600)
    await board.move()
    assert board.is_private and board.screen.moves == 1


@pytest.mark.slow
async def test_fifty_moves_on_a_day_old_message_use_only_their_own_responses(world):
    board = await world.game(world.ada, PAIR)
    await world.env.advance_time(86_400)
    before = len(world.env.http_requests)
    await board.move(50)
    paths = [request.path for request in world.env.http_requests[before:]]
    assert len(paths) == 50 == board.screen.moves
    assert all(path.endswith("/callback") for path in paths)


async def test_nothing_shifts_between_moves(world):
    board = await world.game(world.ada, "1024 1024 0 0/0 0 0 0/0 0 0 0/0 0 0 0")

    def shape():
        parts = board.screen.parts
        return [(p["type"], p.get("custom_id"), p.get("content", "").count("\n")) for p in parts]

    first = shape()
    for label in ("⬅️", "➡️", "Undo", "Hint"):
        await board.press(label)
        assert shape() == first


async def test_game_over_comes_on_the_last_move_and_undo_revives_the_arrows(world):
    board = await world.game(world.ada, LAST_MOVE)
    await board.press("⬅️")
    assert "Game over" in board.text
    assert board.screen.enabled == ["New game", "Undo", "Review", "Replay"]
    await board.press("Undo")
    assert "Game over" not in board.text
    assert set(ALL_ARROWS) <= set(board.screen.enabled)


async def test_a_win_and_game_over_on_one_move_are_both_shown(world):
    board = await world.game(world.ada, "1024 1024 8 16/4 16 32 64/8 32 64 128/16 64 128 256")
    await board.press("⬅️")
    assert "You win" in board.text and "Game over" in board.text


async def test_the_win_is_announced_once_across_a_restart(world):
    board = await world.game(world.ada, "1024 1024 0 0/0 0 0 0/0 0 0 0/512 512 512 512")
    await board.press("⬅️")
    assert "You win" in board.text
    await world.restart()
    assert "You win" not in (await world.command(world.ada, "2048")).text
    await board.press("⬅️")
    assert board.screen.alts[0].count("2048") == 2
    assert "You win" not in board.text


async def test_undo_survives_a_restart_keeps_the_best_and_never_rerolls(world):
    board = await world.game(world.ada, PAIR)
    start = board.screen.alts
    await board.press("⬅️")
    first_time = board.screen.alts
    await world.restart()
    await board.press("Undo")
    assert (board.screen.alts, board.screen.best, board.screen.moves) == (start, 4, 0)
    await world.restart()
    await board.press("⬅️")
    assert board.screen.alts == first_time


async def test_new_game_asks_first_and_keeps_the_abandoned_game(world):
    board = await world.game(world.ada, PAIR)
    await board.move(3)
    await board.press("Undo")
    before = await world.saved(world.ada)
    await board.press("New game")
    assert board.screen.enabled == ["Start over", "Keep playing"]
    await board.press("Keep playing")
    assert await world.saved(world.ada) == before
    await board.press("New game")
    await board.press("Start over")
    assert (board.screen.moves, board.screen.best) == (0, before.best)
    kept = await games.of_player(world.database, world.ada.id, before.id)
    assert (kept.live, kept.undos) == (False, 1)
    assert (await games.recording(world.database, kept)).moves == before.game.recent


async def test_new_game_does_not_ask_when_the_game_is_over(world):
    board = await world.game(world.ada, LAST_MOVE)
    await board.press("⬅️")
    await board.press("New game")
    assert len(board.screen.board.empty_cells) == 14


@pytest.mark.parametrize("label", ["⬅️", "Undo", "Hint", "New game"])
async def test_a_double_tap_on_an_outdated_message_only_redraws_it(world, label):
    old = await world.game(world.ada, PAIR)
    await old.move()
    await (await world.command(world.ada, "2048")).move(2)
    before = await world.saved(world.ada)
    await old.press(label)
    await world.env.advance_time(0.4)
    await old.press(label)
    assert await world.saved(world.ada) == before and "Old board updated" in old.text
    assert "someone else's" in (await old.seen_by(world.ben).click(label)).text


async def test_an_outdated_message_is_redrawn_and_play_goes_on_there(world):
    old = await world.game(world.ada, PAIR)
    new = await world.command(world.ada, "2048")
    await new.move(2)
    await old.press("➡️")
    assert "Old board updated" in old.text
    assert (old.screen.alts, old.screen.moves) == (new.screen.alts, 2)
    await old.move()
    assert old.screen.moves == 3
    await new.press("Undo")
    assert "Old board updated" in new.text and new.screen.moves == 3


async def test_an_old_confirmation_cannot_end_a_game_that_has_moved_on(world):
    old = await world.game(world.ada, PAIR)
    await old.move()
    await old.press("New game")
    await (await world.command(world.ada, "2048")).move(2)
    await old.press("Start over")
    assert old.screen.moves == 3


@pytest.mark.parametrize("label", ["⬅️", "New game", "Hint", "Type moves"])
async def test_someone_elses_click_changes_nothing(world, label):
    board = await world.game(world.ada, PAIR)
    before = await world.saved(world.ada)
    answer = await board.seen_by(world.ben).click(label)
    assert answer.is_private and "/2048" in answer.text
    assert await world.saved(world.ada) == before


async def test_an_internal_error_is_answered_and_logged(world, caplog):
    board = await world.game(world.ada, PAIR)
    await world.database.commit(Statement("UPDATE games SET peak = 'many'"))
    answers = [await board.click("⬅️"), await world.command(world.ada, "2048")]
    assert all(answer.is_private and "Your game is safe" in answer.text for answer in answers)
    assert caplog.text.count("Traceback") == 2
    assert SEED.hex() not in caplog.text
    caplog.clear()


async def test_a_damaged_game_affects_only_its_owner_who_can_start_again(world):
    broken, sound = await world.game(world.ada, PAIR), await world.game(world.ben, PAIR)
    await broken.move()
    damage = Statement("UPDATE games SET state = x'00' WHERE player_id = ?1", [world.ada.id])
    await world.database.commit(damage)
    await sound.move()
    assert sound.screen.moves == 1
    assert "damaged" in (await world.command(world.ada, "2048")).text
    notice = await broken.click("➡️")
    await notice.press("New game")
    assert notice.screen.best == 4
    await notice.move()
    assert notice.screen.moves == 1


async def test_help_fits_a_screen_and_names_every_command(world):
    text = (await world.command(world.ada, "help")).text
    commands = {command.name for command in world.env.bot.tree.get_commands()}
    assert set(re.findall(r"`/(\w+)`", text)) == commands - {"help"}
    assert len(text) < 800


@pytest.mark.slow
async def test_a_whole_game_to_2048_and_on_to_game_over(world):
    await put_game(world.database, solo(world.ada.id), Game.new(SEED))
    board = await world.command(world.ada, "2048")
    expected = Game.new(SEED)
    wins = []
    while "Game over" not in board.text:
        # Play well until the win, and then as badly as possible.
        worths = weigh_moves(board.screen.board, 2)
        move = (min if wins else max)(worths, key=worths.get)
        await board.press(ARROWS[move])
        expected = expected.move(move)
        assert (board.screen.board, board.screen.score) == (expected.board, expected.score)
        if "You win" in board.text:
            wins.append(expected.board.largest_tile)
            await world.env.advance_time(6)
        if expected.moves == 500:
            await world.restart()
    assert wins == [2048]
    recording = await games.recording(world.database, await world.saved(world.ada))
    assert recording.moves == expected.recent
    assert (
        f"Ada · **{expected.score:,}** · tile 2048"
        in (await world.command(world.ada, "leaderboard")).text
    )


async def test_no_move_is_made_on_a_board_that_never_arrived(world):
    board = await world.game(world.ada, PAIR)
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await board.press("⬅️")
    await world.env.advance_time(3)
    await board.press("➡️")
    assert "Old board updated" in board.text and board.screen.moves == 1
