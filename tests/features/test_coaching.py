import asyncio
from contextlib import nullcontext
from functools import partial

import pytest

from bot.common.clock import DAY
from bot.common.errors import Refusal
from bot.engine.board import Direction
from bot.engine.game import UNDO_LIMIT, Game
from bot.features.coaching import store as coaching_store
from bot.features.coaching.reviews import MOST_MOVES
from bot.features.coaching.service import STUDY_QUEUE, CoachService
from bot.features.privacy import receipts
from bot.features.privacy import store as privacy_store
from bot.game import store as games
from bot.game.hooks import ordinary_hooks
from bot.game.models import GameSlot, SavedGame
from bot.game.modes import Mode
from bot.game.requests import Action
from tests.rig.arrange import (
    LAST_MOVE,
    NOON,
    SEED,
    actor,
    game_at,
    move,
    press,
    put_game,
    saved_at,
    solo,
    wander,
)
from tests.rig.coaching import graded, reviewable
from tests.rig.process import until

# The coach's workers are processes.
pytestmark = pytest.mark.slow


@pytest.fixture
async def coach(database):
    coach = CoachService(database, ordinary_hooks(database), partial(receipts.of_player, database))
    yield coach
    await coach.close()


async def lose(database, slot, seed=0):
    await put_game(database, slot, wander(Game.new(SEED), 10_000, seed))
    return await saved_at(database, slot)


async def test_all_that_the_coach_keeps_works_on_this_database(database, coach):
    saved = await lose(database, solo(1))
    review = await graded(coach, actor(), saved.id)
    puzzle = (await coach.puzzles.deal(actor())).puzzle
    verdict = await coach.puzzles.answer(actor(), puzzle.board.ranks.hex(), puzzle.best)
    assert verdict.dealt.is_own and verdict.puzzles_solved == 1
    assert await coaching_store.progress(database, 1) == ([round(review.accuracy)], 1)
    preview_id = await coach.replays.keep(actor(), saved.id)
    gif = (await coach.replays.animate(actor(), preview_id, 10**7)).gif
    async with coach.replays.posting(
        actor(), await coach.replays.keep(actor(), saved.id), 10**7
    ) as post:
        assert post.gif == gif


@pytest.mark.parametrize("mode", [mode for mode in Mode if not mode.terms.shared])
async def test_a_game_is_studied_only_when_its_modes_row_allows(database, coach, mode):
    slot = GameSlot(mode, 1, 7)
    await database.commit(
        games.insert(SavedGame(5, slot, Game.new(SEED), closes_at=NOON + 1), NOON)
    )
    saved = await lose(database, slot)
    is_allowed = saved.may_reveal(mode.terms.replay, NOON)
    assert (await coach.puzzles.deal(actor())).is_own == is_allowed
    assert bool(await reviewable(coach, actor())) == is_allowed
    assert (await coach.past_games.listed(actor()))[0].is_open != is_allowed
    if not is_allowed:
        for study in (coach.reviews.open, coach.replays.keep):
            with pytest.raises(Refusal, match="still open"):
                await study(actor(), 5)
    # These games are endless, whatever their mode, so once closed they are graded.
    assert (await coach.puzzles.deal(actor(time=NOON + DAY))).is_own


@pytest.mark.parametrize(
    ("mode", "moves", "is_replaced", "has_ended"),
    [
        (Mode.SOLO, 5, False, False),
        (Mode.SOLO, 5, True, True),
        (Mode.SOLO, 10_000, False, True),
        # Left unfinished when it closed.
        (Mode.DAILY, 5, False, True),
    ],
)
async def test_a_game_is_reviewed_once_it_has_ended_in_any_way(
    database, coach, mode, moves, is_replaced, has_ended
):
    slot, closes_at = GameSlot(mode, 1), None if mode is Mode.SOLO else NOON
    await database.commit(games.insert(SavedGame(5, slot, Game.new(SEED), 0, closes_at), NOON))
    await put_game(database, slot, wander(Game.new(SEED), moves))
    if is_replaced:
        await database.commit(games.retire(await saved_at(database, slot), NOON))
    assert bool(await reviewable(coach, actor())) == has_ended
    with nullcontext() if has_ended else pytest.raises(Refusal, match="still going"):
        await coach.reviews.open(actor(), 5)


async def test_a_double_tap_is_dealt_one_puzzle(database, coach):
    first, second = await asyncio.gather(*(coach.puzzles.deal(actor()) for _ in range(2)))
    assert first == second and len(await database.fetch("SELECT * FROM puzzles")) == 1


async def test_a_game_that_undo_took_to_another_ending_is_studied_afresh(database, coach):
    saved = await lose(database, solo(1))
    await database.commit(
        *coaching_store.note_accuracy(saved, 12), *coaching_store.note_search(saved, 0)
    )
    assert not (await coach.puzzles.deal(actor())).is_own
    await lose(database, solo(1), seed=1)
    assert (await coach.puzzles.deal(actor())).is_own
    assert (await coaching_store.progress(database, 1)).accuracies == []


async def test_a_review_that_outlasts_an_erasure_keeps_nothing(database, coach):
    saved = await lose(database, solo(1))
    async with coach._studies._turn:
        review = asyncio.create_task(graded(coach, actor(), saved.id))
        async with asyncio.timeout(60):
            while not coach._studies._waiting:
                await asyncio.sleep(0.01)
        await database.commit(*privacy_store.erase(1, await database.tables()))
    with pytest.raises(Refusal):
        await review
    for table in ("studies", "puzzles"):
        assert not await database.fetch(f"SELECT * FROM {table}")


async def test_posts_replays_are_never_refused_as_too_many_and_are_drawn_once(database, coach):
    saved = await lose(database, solo(1))
    gifs = await asyncio.gather(*(coach.replays.draw(saved, 10**7) for _ in range(2 * STUDY_QUEUE)))
    assert gifs[0].startswith(b"GIF") and all(gif is gifs[0] for gif in gifs)
    assert await coach.replays.draw(saved, 100) is None


async def test_games_are_listed_by_their_end_and_one_given_up_ends_then(services):
    ada, past_games = solo(1), services.coach.past_games
    await services.games.open(actor(), ada)
    await move(services, ada, "LDRU")
    for day in range(1, 4):
        now = NOON + day * DAY
        await move(services, await services.daily.enter(actor(time=now)), "LDRU", time=now)
    later = NOON + 4 * DAY
    assert [past.ended_at for past in await past_games.listed(actor())][::3] == [later - DAY, NOON]
    await press(services, ada, Action.START_OVER, time=later)
    first = (await past_games.listed(actor(time=later)))[0]
    assert (first.slot, first.ended_at, first.may_review) == (ada, later, True)


async def test_a_replay_comes_between_the_batches_of_another_players_review(database, coach):
    saved, other = await lose(database, solo(1)), await lose(database, solo(2))
    analysis, preview = (
        await coach.reviews.open(actor(), saved.id),
        await coach.replays.keep(actor(2), other.id),
    )
    replays, done = [], []

    async def on_progress(_):
        replays[:] = replays or [
            asyncio.create_task(coach.replays.animate(actor(2), preview, 10**7))
        ]
        done.append(replays[0].done())
        await until(lambda: replays[0].done() or 2 in coach._studies._waiting)

    await coach.reviews.grade(actor(), analysis, on_progress)
    assert not done[0] and done[-1]
    done.clear()
    await coach.reviews.grade(actor(), analysis, on_progress)
    assert done == [], "it was graded twice"


@pytest.mark.parametrize("way", ["review", "practice", None])
async def test_undo_after_any_coaching_counts_as_one_hint(services, database, way):
    saved, coach = await lose(database, solo(1)), services.coach
    if way == "review":
        await graded(coach, actor(), saved.id)
    elif way == "practice":
        await coach.reviews.practise(
            actor(), await coach.reviews.open(actor(), saved.id), 5, 1, "LD"
        )
    for _ in range(2):
        assert (await press(services, solo(1), Action.UNDO)).hints == bool(way)


async def test_no_puzzle_is_within_reach_of_undo(database, coach):
    saved = await lose(database, solo(1), seed=4)
    assert saved.game.moves < UNDO_LIMIT and not (await coach.puzzles.deal(actor())).is_own
    await database.commit(games.retire(await saved_at(database, solo(1)), NOON))
    assert (await coach.puzzles.deal(actor())).is_own


async def test_a_game_that_is_too_long_is_refused_before_it_is_read(database, coach):
    await put_game(database, solo(1), game_at(LAST_MOVE, moves=MOST_MOVES).move(Direction.LEFT))
    with pytest.raises(Refusal, match="too many"):
        await coach.reviews.open(actor(), (await saved_at(database, solo(1))).id)


async def test_practice_ends_when_undo_brings_its_game_back(services, database):
    reviews = services.coach.reviews
    analysis = await reviews.open(actor(), (await lose(database, solo(1))).id)
    await press(services, solo(1), Action.UNDO)
    for asking in (
        reviews.grade(actor(), analysis),
        reviews.practise(actor(), analysis, 5, 1, "L"),
    ):
        with pytest.raises(Refusal, match="still going"):
            await asking
