"""A game ranks with up to three hints."""

from functools import partial

import pytest

from bot.db.database import Statement
from tests.cogs.coaching import lost_game
from tests.cogs.rankings import ranking
from tests.cogs.test_double_taps import harm_done

PAIRS = "64 64 0 0/8 8 0 0/0 0 0 0/0 0 0 0"


async def with_hints(world, hints, rows=PAIRS):
    await world.game(world.ada, rows)
    await world.database.commit(Statement("UPDATE games SET hints = ?1, hint = NULL", (hints,)))
    return await world.command(world.ada, "2048")


async def test_the_fourth_hint_asks_once_and_then_the_game_adds_to_no_ranking(world):
    board = await world.game(world.ada, PAIRS)
    for left in ("Ranked hints left: 2", "Ranked hints left: 1", "Ranked hints left: 0"):
        # The same hint again costs nothing.
        await board.press("Hint")
        await board.press("Hint")
        assert board.text.endswith(left)
        await board.move()
    ranked = await world.database.fetch("SELECT * FROM scores")
    assert f"Ada · **{board.screen.score}**" in await ranking(world, world.ada, "This week")

    await board.press("Hint")
    assert board.screen.enabled == ["Hint anyway", "Keep playing"] and not board.screen.menus
    assert "someone else's" in (await board.seen_by(world.ben).click("Hint anyway")).text
    await board.press("Keep playing")
    assert board.text.endswith("Ranked hints left: 0") and "💡" not in board.text
    await board.press("Hint")
    await board.press("Hint anyway")
    assert "💡" in board.text and board.text.endswith("No longer ranks: 4 hints")

    score = board.screen.score
    away, channel = world.elsewhere(world.ada)
    await board.move(8)
    elsewhere = await world.command(away, "2048", channel)
    await elsewhere.press("Hint")
    assert "💡" in elsewhere.text
    await elsewhere.move(8)
    assert elsewhere.screen.best == elsewhere.screen.score > score
    assert await world.database.fetch("SELECT * FROM scores") == ranked

    await elsewhere.press("New game")
    await elsewhere.press("Start over")
    assert elsewhere.text.endswith("Unassisted\n-# Ranked hints left: 3")


async def test_undo_gives_no_hint_back(world):
    board = await with_hints(world, 2)
    await board.move()
    for label in ("Hint", "Undo", "Hint"):
        await board.press(label)
    assert "Hint anyway" in board.screen.buttons


async def test_an_old_question_cannot_spoil_the_next_game(world):
    old = await with_hints(world, 3)
    await old.press("Hint")
    new = await world.command(world.ada, "2048")
    await new.press("New game")
    await new.press("Start over")
    await old.press("Hint anyway")
    assert old.text.endswith("Unassisted\n-# Ranked hints left: 3")


@pytest.mark.parametrize(("hints", "counts"), [(3, True), (4, False)])
async def test_a_review_gives_the_hints_and_too_many_are_no_trend_or_win(world, hints, counts):
    board = await lost_game(world)
    await world.database.commit(Statement("UPDATE games SET hints = ?1, top_tile = 2048", (hints,)))
    review = (await board.click("Review")).text
    assert f"Hints used: **{hints}**" in review and "Accuracy" in review
    stats = (await world.command(world.ada, "stats")).text
    assert f"Wins: **{counts:d}**" in stats and ("Accuracy," in stats) == counts
    assert ("more than 3 hints" in review) == ("more than 3 hints" in stats) != counts


@pytest.mark.parametrize("style", ["picture", "no upload", "readers"])
async def test_a_double_tap_neither_answers_the_question_nor_moves(world, async_browser, style):
    await (await world.command(world.ada, "settings")).pick(style)
    board = partial(with_hints, world, 3)
    journeys = [(board, "Hint"), (board, "Hint", "Hint anyway"), (board, "Hint", "Keep playing")]
    assert await harm_done(world, async_browser, world.ada, journeys) == []
