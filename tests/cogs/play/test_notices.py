"""What a board says has just happened, and that it is true."""

import pytest

from bot.db.database import Statement
from bot.engine.board import Direction
from tests.rig.arrange import LAST_MOVE, fill_scores

PAIR = "2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0"
AT_THE_LEFT_WALL = "2 0 0 0/4 0 0 0/0 0 0 0/0 0 0 0"
NEARLY_WON = "1024 1024 0 0/0 0 0 0/0 0 0 0/0 0 0 0"


async def test_the_arrows_are_laid_out_as_on_a_keyboard(world):
    screen = (await world.command(world.ada, "2048")).screen
    rows = [part["components"] for part in screen.parts if part["type"] == 1]
    above, below = ([button["emoji"]["name"] for button in row] for row in rows[:2])
    assert below == ["⬅️", "⬇️", "➡️"] and above.index("⬆️") == below.index("⬇️")


async def test_a_win_is_shown_through_five_seconds_of_play_and_then_marked(world):
    board = await world.game(world.ada, NEARLY_WON)
    await board.press("⬅️")
    for _ in range(2):
        await world.env.advance_time(2)
        await board.move()
        assert "You win!" in board.text
    await world.env.advance_time(2)
    await board.move()
    assert "You win!" not in board.text and "🏆 Won" in board.text


async def test_game_over_gives_the_personal_best_and_the_place(world):
    await fill_scores(world.database, world.server.id, [(1, 9000), (2, 8000), (3, 10)])
    board = await world.game(world.ada, LAST_MOVE, score=500)
    await board.press("⬅️")
    assert "A personal best!" in board.text and "#3 in this server" in board.text

    await board.press("New game")
    board = await world.game(world.ada, LAST_MOVE, score=100)
    await board.press("⬅️")
    assert "personal best!" not in board.text and "Your best is still 500" in board.text
    assert "this server" not in (await world.dm(world.ada, "2048")).text


async def test_an_old_message_of_a_finished_game_does_not_say_play_on(world):
    old = await world.game(world.ada, LAST_MOVE)
    await (await world.command(world.ada, "2048")).press("⬅️")
    await old.press("⬅️")
    assert "Old board updated." in old.text and "Game over." in old.text
    assert "Play on" not in old.text


@pytest.mark.parametrize("label", ["Start over", "Keep playing"])
async def test_a_second_tap_on_an_answer_shows_what_the_first_did(world, label):
    board = await world.game(world.ada, PAIR)
    await board.press("⬅️")
    await board.press("New game")
    custom_id = board.screen.buttons[label]["custom_id"]
    await world.ada.click(board.message, custom_id=custom_id)
    saved = await world.saved(world.ada)
    assert saved.game.moves == (label == "Keep playing") and not saved.is_assisted
    assert "Old board" not in board.text and board.screen.board == saved.game.board


async def test_a_new_game_can_change_size_without_a_command(world):
    board = await world.command(world.ada, "2048")
    await board.press("New game")
    await board.pick("5×5")
    assert board.screen.board.size == 5
    await board.move()
    await board.press("New game")
    await board.pick("8×8")
    assert "End this game and play 8×8?" in board.text and board.screen.board.size == 5
    await board.press("Start over")
    assert board.screen.board.size == 8

    board = await world.game(world.ada, LAST_MOVE)
    await board.press("⬅️")
    await board.pick("3×3")
    assert (board.screen.board.size, board.screen.moves) == (3, 0)


@pytest.mark.parametrize(
    ("rows", "typed", "report"),
    [
        (AT_THE_LEFT_WALL, "aaa", "Played 0 of 3 moves.\n-# 3 slid no tile."),
        (AT_THE_LEFT_WALL, "left, left, right", "Played 1 of 3 moves.\n-# 2 slid no tile."),
        (NEARLY_WON, "asd", "Keep going.\n-# Stopped at move 1 of 3."),
        (LAST_MOVE, "as", "Played 1 of 2 moves. 1 came after the end."),
    ],
)
async def test_typed_moves_that_were_not_played_are_accounted_for(world, rows, typed, report):
    board = await world.game(world.ada, rows)
    await board.type(typed)
    assert report in board.text


async def test_the_screen_reader_board_says_what_the_last_move_did(world):
    await (await world.command(world.ada, "settings")).pick("screen readers")
    board = await world.game(world.ada, "8 8 0 0/4 4 0 0/0 0 0 0/0 0 0 0")
    await board.press("Left")
    game = (await world.saved(world.ada)).game
    row, column = divmod(game.new_tile, 4)
    new = f"New {game.board.rows[row][column]} in row {row + 1}, column {column + 1}."
    assert f"Left: made 16 and 8.\n{new}" in board.text
    assert {board.screen.arrow(way) for way in Direction} == {"Left", "Up", "Down", "Right"}


@pytest.mark.parametrize(
    ("help_taken", "mark"),
    [
        ("Undo", "Undo used\n-# Ranked hints left: 3"),
        ("Hint", "Hint used\n-# Ranked hints left: 2"),
    ],
)
async def test_the_board_says_what_help_has_been_taken(world, help_taken, mark):
    board = await world.game(world.ada, PAIR)
    await board.press("⬅️")
    assert board.text.endswith("-# Unassisted\n-# Ranked hints left: 3")
    await board.press(help_taken)
    assert board.text.endswith(f"-# {mark}")


async def test_a_game_that_ends_below_its_own_peak_is_no_personal_best(world):
    await world.game(world.ada, LAST_MOVE, score=5304)
    await world.database.commit(Statement("UPDATE games SET peak = 5324, undos = 1"))
    board = await world.command(world.ada, "2048")
    await board.press("⬅️")
    assert "personal best" not in board.text and "Your best is still 5,324." in board.text


async def test_a_finished_small_board_offers_no_review(world):
    board = await world.game(world.ada, "0 8 16/16 32 64/8 16 32")
    await board.press("⬅️")
    assert "Replay" in board.screen.enabled and "Review" not in board.screen.buttons


async def test_the_note_on_private_play_is_true(world):
    public = await world.command(world.ada, "2048")
    settings = await world.command(world.ada, "settings")
    await settings.pick("Private games")
    assert "stays as public or private as it is: `/2048` opens a new one" in settings.text
    await public.move()
    assert not public.is_private and (await world.command(world.ada, "2048")).is_private
