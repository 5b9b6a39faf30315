"""Sizes, typed moves, and settings."""

from io import BytesIO

import discord
import pytest
from PIL import Image

from bot.engine.board import SIZES, Direction
from bot.render.themes import THEMES
from tests.rig.arrange import LAST_MOVE, game_at

PAIR = "2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0"


@pytest.mark.parametrize("size", SIZES)
async def test_each_size_plays_on_a_picture_of_the_same_size(world, size):
    board = await world.command(world.ada, "2048", size=size)
    await board.move(3)
    assert board.screen.board.size == size
    assert Image.open(BytesIO(await board.upload())).size == (480, 480)
    assert ("Hint" in board.screen.buttons) == (size == 4)
    assert (await world.command(world.ada, "2048", size=size)).screen.alts == board.screen.alts


async def test_another_size_asks_before_replacing_a_game(world):
    await (await world.game(world.ada, PAIR)).press("⬅️")
    question = await world.command(world.ada, "2048", size=6)
    assert "End this game and play 6×6?" in question.text
    assert (await world.saved(world.ada)).game.moves == 1
    await question.press("Start over")
    assert (question.screen.board.size, question.screen.best) == (6, 0)
    assert (await world.command(world.ada, "2048", size=4)).screen.best == 4


async def test_typed_moves_apply_as_single_moves_in_one_update(world):
    board = await world.game(world.ada, PAIR)
    expected = game_at(PAIR)
    for letter in "ULDRLDRU":
        expected = expected.move(Direction(letter))
    requests = len(world.env.http_requests)
    await board.type("w A s\nD ← ⬇️ ➡️↑")
    assert len(world.env.http_requests) == requests + 2  # One opens the box.
    assert (board.screen.board, board.screen.moves) == (expected.board, expected.moves)
    assert f"(+{expected.score})" in board.text
    await board.press("Undo")
    assert board.screen.board == expected.undo().board


@pytest.mark.parametrize(
    ("rows", "ending"),
    [("1024 1024 0 0/0 0 0 0/0 0 0 0/0 0 0 0", "You win"), (LAST_MOVE, "Game over")],
)
async def test_typed_moves_stop_at_a_win_or_game_over(world, rows, ending):
    board = await world.game(world.ada, rows)
    await board.type("adsw" * 12)
    assert board.screen.moves == 1 and ending in board.text


@pytest.mark.parametrize(
    ("typed", "named"),
    [("aaxd", "“x” is not a move"), ("a*", "“\\*”"), ("a\u200b", "U+200B"), ("a" * 51, "51 moves")],
)
async def test_anything_else_is_named_and_nothing_moves(world, typed, named):
    board = await world.game(world.ada, PAIR)
    answer = await board.type(typed)
    assert answer.is_private and named in answer.text and "You typed:\na" in answer.text
    assert (await world.saved(world.ada)).game.moves == 0


@pytest.mark.parametrize(("label", "theme"), [("dark", "dark"), ("high contrast", "contrast")])
async def test_a_theme_is_saved_and_used(world, label, theme):
    board = await world.game(world.ada, PAIR)
    await (await world.command(world.ada, "settings")).pick(label)
    await world.restart()
    await board.move()
    picture = Image.open(BytesIO(await board.upload())).convert("RGB")
    assert picture.getpixel((0, 0)) == THEMES[theme].background


@pytest.mark.parametrize(
    ("style", "shown"), [("no upload", "```\n    4 "), ("readers", "Row 1: \n4, ")]
)
async def test_a_text_board_uploads_nothing_and_knows_when_it_is_outdated(world, style, shown):
    old = await world.game(world.ada, PAIR)
    await (await world.command(world.ada, "settings")).pick(style)
    await old.press("⬅️")
    assert shown in old.text and not old.message.attachments
    new = await world.command(world.ada, "2048")
    await new.press(new.screen.arrow(Direction.RIGHT))
    await old.press(old.screen.arrow(Direction.DOWN))
    assert new.screen.moves == old.screen.moves == 2 and "Old board" in old.text


async def test_without_permission_to_attach_files_the_board_is_text(world):
    denied = {world.server.default_role: discord.PermissionOverwrite(attach_files=False)}
    channel = world.server.create_text_channel("no-files", overwrites=denied)
    board = await world.game(world.ada, PAIR, channel)
    await board.press("⬅️")
    assert "```\n    4 " in board.text and not board.message.attachments
    assert "oldest first: 4." in (await world.command(world.ada, "stats", channel)).text
    assert "may not attach" in (await world.command(world.ada, "replay", channel)).text


async def test_private_by_default_can_be_overridden(world):
    await (await world.command(world.ada, "settings")).pick("Private games")
    assert (await world.command(world.ada, "2048")).is_private
    assert not (await world.command(world.ada, "2048", private=False)).is_private
    assert not (await world.command(world.ben, "2048")).is_private


async def test_moves_typed_on_an_outdated_board_are_handed_back(world):
    old = await world.game(world.ada, PAIR)
    await (await world.command(world.ada, "2048")).move()
    assert (await old.type("wasd")).text.endswith("You typed:\nwasd")
    assert old.screen.moves == 1
