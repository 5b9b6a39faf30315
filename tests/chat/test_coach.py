from io import BytesIO

from discord import ButtonStyle
from PIL import Image

from bot.coach.search import best_move
from bot.engine.game import Game
from tests.rig.arrange import SEED, seat_game, solo, wander
from tests.rig.screen import ARROWS


async def lost_game(world, size=4, seed=0):
    game = wander(Game.new(SEED, size), 10_000, seed)
    await seat_game(world.database, solo(world.ada.id), game)
    return await world.command(world.ada, "2048")


def highlighted(board):
    buttons = board.screen.buttons.items()
    return [label for label, button in buttons if button["style"] == ButtonStyle.success.value]


async def test_a_hint_shows_until_the_next_move_and_is_counted_once(world):
    board = await world.game(world.ada, "128 64 32 16/2 4 8 16/0 0 2 4/0 0 0 2")
    hint = best_move(board.screen.board)
    await board.press("Hint")
    await board.press("Hint")
    for shown in (board, await world.command(world.ada, "2048")):
        assert f"Hint: {hint.word}" in shown.text and highlighted(shown) == [ARROWS[hint]]
    assert (await world.saved(world.ada)).hints == 1
    await board.press(ARROWS[hint])
    assert "Hint:" not in board.text and highlighted(board) == []


async def test_a_review_has_accuracy_a_graph_and_three_moves(world):
    review = await (await lost_game(world)).click("Review")
    assert review.is_private and "Accuracy" in review.text
    assert review.text.count("was better") == 3
    assert len(review.screen.alts) == len(review.message.attachments) == 4
    assert review.screen.alts[0].startswith("How the position held up")


async def test_review_offers_recent_games(world):
    assert "no game for that yet" in (await world.command(world.ada, "review")).text
    board = await lost_game(world)
    first = board.screen.score
    await board.press("New game")
    second = (await lost_game(world, seed=1)).screen.score
    review = await world.command(world.ada, "review")
    assert f"Score {second:,} in" in review.text
    assert f"Score {first:,} in" in (await review.pick(f"{first:,} points")).text


async def test_other_sizes_get_a_replay_and_the_reason_for_no_review(world):
    board = await lost_game(world, size=3)
    assert "Review" not in board.screen.buttons
    assert "only 4×4" in (await world.command(world.ada, "review")).text
    replay = await board.click("Replay")
    assert Image.open(BytesIO(await replay.upload())).n_frames == board.screen.moves + 1


async def test_a_replay_is_private_until_its_player_posts_it(world):
    await (await world.command(world.ada, "2048")).move(5)
    replay = await world.command(world.ada, "replay")
    assert replay.is_private
    posted = await replay.click("Post to the channel")
    assert not posted.is_private and "Ada's replay" in posted.text
    assert await posted.upload() == await replay.upload()


async def test_nobody_else_studies_your_game(world):
    board = (await lost_game(world)).seen_by(world.ben)
    for label in ("Review", "Replay"):
        assert "not one of your games" in (await board.click(label)).text
