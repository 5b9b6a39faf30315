import re
from functools import partial

import pytest

from bot.coach.search import best_move
from bot.common.clock import DAY
from bot.engine.board import Direction
from bot.engine.game import Game
from bot.features.coaching import store as coaching_store
from bot.game import store as games
from bot.render.text import describe
from cogs.coach.buttons import TryMistake
from tests.cogs.challenges import erase
from tests.cogs.coaching import answer, lost_game, play_daily
from tests.cogs.test_double_taps import harm_done
from tests.rig.arrange import LAST_MOVE, SEED, game_at, put_game, solo, wander
from tests.rig.screen import ARROWS, LABELS

# The coach's workers are processes.


async def solved(world):
    return (await coaching_store.progress(world.database, world.ada.id)).puzzles_solved


async def test_a_puzzle_is_a_position_of_your_own_game_and_touches_nothing(world):
    await lost_game(world)
    saved = await world.saved(world.ada)
    before = [await world.database.fetch(f"SELECT * FROM {name}") for name in ("games", "scores")]
    recording = await games.recording(world.database, saved)
    puzzle = await world.command(world.ada, "puzzle")
    index = int(re.search(r"Move (\d+) of one of your games", puzzle.text)[1]) - 1
    then = list(recording.positions())[index]
    assert puzzle.is_private and puzzle.screen.alts == [describe(then.board, then.score)]
    assert set(puzzle.screen.enabled) == {ARROWS[move] for move in then.board.legal_moves()}

    await answer(puzzle)
    played, best = Direction(recording.moves[index]), best_move(then.board)
    assert f"{LABELS[best]}** is the best move" in puzzle.text
    assert f"you played {ARROWS[played]}" in puzzle.text
    assert re.search(r"you played \S+\xa0\w+\. \S", puzzle.text) and "estimate" not in puzzle.text
    assert "Puzzles solved: 1" in puzzle.text and puzzle.screen.enabled == ["Next"]
    await puzzle.press("Next")
    assert "Find the best move" in puzzle.text and puzzle.screen.board != then.board
    assert before == [
        await world.database.fetch(f"SELECT * FROM {name}") for name in ("games", "scores")
    ]


async def test_a_missed_puzzle_comes_back_on_a_later_day_until_it_is_solved(world):
    await lost_game(world)
    puzzle = await world.command(world.ada, "puzzle")
    missed = await answer(puzzle, right=False)
    assert "Not quite" in puzzle.text and "comes back on a later day" in puzzle.text
    assert await solved(world) == 0
    await world.env.advance_time(DAY - 60)
    assert (await world.command(world.ada, "puzzle")).screen.board != missed
    await world.env.advance_time(60)
    again = await world.command(world.ada, "puzzle")
    assert "missed this one before" in again.text and await answer(again) == missed
    assert await solved(world) == 1
    await world.env.advance_time(DAY)
    assert (await world.command(world.ada, "puzzle")).screen.board != missed


@pytest.mark.parametrize("right", [True, False])
async def test_only_the_first_answer_counts(world, right):
    first, *others = [await world.command(world.ada, "puzzle") for _ in range(3)]
    await answer(first, right)
    for copy, is_right in zip(others, (True, False), strict=True):
        await answer(copy, is_right)
        assert ("comes back" in copy.text) != right
    assert await solved(world) == right


async def test_the_bots_games_follow_when_yours_have_no_more(world):
    await (await lost_game(world, seed=4)).press("New game")
    puzzle = await world.command(world.ada, "puzzle")
    seen = []
    while "one of your games" in puzzle.text and len(seen) < 50:
        seen.append(await answer(puzzle))
        await puzzle.press("Next")
    assert "a game that the bot played" in puzzle.text
    assert 0 < len(set(seen)) == len(seen) == await solved(world)
    await answer(puzzle)
    assert "the bot played" in puzzle.text and "you played" not in puzzle.text


async def test_no_puzzle_comes_from_a_game_under_way_another_size_or_a_challenge(world):
    await (await lost_game(world, size=3)).press("New game")
    await put_game(world.database, solo(world.ada.id), wander(Game.new(SEED), 10_000).undo())
    await play_daily(world, world.ada)
    for _ in ("open", "closed"):
        assert "the bot played" in (await world.command(world.ada, "puzzle")).text
        await world.env.advance_time(DAY)
    assert await world.database.fetch("SELECT * FROM studies") == []


async def test_each_mistake_of_a_review_can_be_tried(world):
    review = await (await lost_game(world)).click("Review")
    buttons = [part for part in review.screen.parts if part.get("label") == "Try it"]
    for button, alt in zip(buttons, review.screen.alts[1:], strict=True):
        puzzle = review._answer(
            await world.ada.click(review.message, custom_id=button["custom_id"])
        )
        assert puzzle.is_private and puzzle.screen.alts[0].partition(". ")[2] in alt
        await answer(puzzle)
        assert "Correct" in puzzle.text and "Just for practice" in puzzle.text
    assert len(buttons) == 3 and "Accuracy" in review.text and await solved(world) == 0


async def test_a_puzzle_counts_only_a_day_after_a_review_showed_its_answer(world):
    async def own_puzzles():
        puzzle, boards = await world.command(world.ada, "puzzle"), set()
        while "one of your games" in puzzle.text:
            boards.add((await answer(puzzle)).ranks.hex())
            await puzzle.press("Next")
        return boards

    board = await lost_game(world)
    review = await board.click("Review")
    await board.press("New game")
    rows = await world.database.fetch("SELECT board FROM puzzles WHERE fair = 1")
    first, *others = [board for (board,) in rows]
    assert others and not await own_puzzles() & {first, *others}
    await world.env.advance_time(DAY)
    before = await solved(world)
    tried = await world.ada.click(review.message, custom_id=str(TryMistake(first)))
    await answer(review._answer(tried))
    assert await solved(world) == before
    assert await own_puzzles() == set(others)


async def test_a_mistake_that_is_no_fair_puzzle_is_practice_only(world):
    # Only two moves are legal here.
    await put_game(world.database, solo(world.ada.id), game_at(LAST_MOVE).move(Direction.LEFT))
    review = await world.command(world.ada, "review")
    for right in (False, True):
        puzzle = await review.click("Try it")
        await answer(puzzle, right)
        assert "Just for practice" in puzzle.text and "comes back" not in puzzle.text
    assert await solved(world) == 0
    assert "the bot played" in (await world.command(world.ada, "puzzle")).text


async def test_a_screen_readers_puzzle_has_words_and_labelled_arrows(world):
    await world.env.bot.services.preferences.choose(world.ada.id, "style", "words")
    puzzle = await world.command(world.ada, "puzzle")
    assert not puzzle.message.attachments and set(puzzle.screen.enabled) <= set(LABELS.values())
    await answer(puzzle)
    assert not puzzle.message.attachments and puzzle.text.count("Row 1") == 3


async def test_an_erased_puzzle_says_so(world):
    puzzle = await world.command(world.ada, "puzzle")
    await erase(world, world.ada)
    assert "no longer here" in (await puzzle.click(puzzle.screen.enabled[0])).text


@pytest.mark.parametrize("style", ["picture", "grid", "words"])
async def test_a_second_tap_skips_no_verdict_and_answers_no_puzzle(world, async_browser, style):
    await world.env.bot.services.preferences.choose(world.ada.id, "style", style)
    await put_game(world.database, solo(world.ada.id), game_at(LAST_MOVE).move(Direction.LEFT))
    review = partial(world.command, world.ada, "review")
    try_it = partial((await review()).click, "Try it")
    left, up = map((await try_it()).screen.arrow, (Direction.LEFT, Direction.UP))
    journeys = [(review, "Try it"), (try_it, left), (try_it, up), (try_it, up, "Next")]
    assert await harm_done(world, async_browser, world.ada, journeys) == []
