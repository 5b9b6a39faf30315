"""The core as any front end sees it."""

import asyncio
import pickle

import pytest

from bot.engine.board import Direction
from bot.engine.game import Game
from bot.game.requests import Action, Outcome, PlayRequest
from bot.game.state import Control
from tests.rig.arrange import NOON, SEED, actor, game_at, put_game, saved_at, solo, wander

ADA = solo(1)
START = Game.new(SEED)


def request(state, action=Action.MOVE, direction=None, *, time=NOON, message_id=1, **details):
    directions = [Direction(direction)] if direction else []
    made = actor(time=time)
    return PlayRequest(made, ADA, action, state.stamp, directions, message_id=message_id, **details)


@pytest.fixture
async def state(services, database):
    await put_game(database, ADA, START)
    return await services.games.open(actor(), ADA)


async def test_requests_are_played_in_the_order_of_the_calls(services, state):
    expected = wander(START, 30)
    plays = [services.games.play(request(state, direction=letter)) for letter in expected.recent]
    views = await asyncio.gather(*plays)
    assert [each.moves for each in views] == list(range(1, 31))
    assert views[-1].board == expected.board


async def test_a_view_has_the_saved_revision_and_no_seed(services, database, state):
    state = await services.games.play(request(state, direction=wander(START, 1).recent))
    assert state.revision == (await saved_at(database, ADA)).revision
    assert SEED not in pickle.dumps(state)
    assert state.allowed >= {Control.MOVE, Control.UNDO} and Control.REVIEW not in state.allowed


async def test_a_view_says_where_each_tile_went(services, database):
    await put_game(database, ADA, game_at("0 2 0 2/0 0 4 0/0 0 0 0/0 0 0 0"))
    state = await services.games.look(actor(), ADA)
    last = (await services.games.play(request(state, direction="L"))).last
    assert {(path.start, path.end) for path in last.paths} == {(1, 0), (3, 0), (6, 4)}
    assert (last.made, last.gained) == ([4], 4)


@pytest.mark.parametrize("details", [{"time": NOON + 10}, {"message_id": 2}], ids=str)
async def test_an_old_stamp_counts_only_in_a_quick_run_on_one_message(services, state, details):
    first, second = wander(START, 2).recent
    await services.games.play(request(state, direction=first))
    late = await services.games.play(request(state, direction=second, **details))
    assert (late.outcome, late.moves) == (Outcome.OUTDATED, 1)


async def test_a_double_tap_on_a_picture_that_a_crash_left_behind_moves_nothing(services, state):
    first, second = wander(START, 2).recent
    await services.games.play(request(state, direction=first))
    taps = [request(state, direction=second, time=NOON + 10) for _ in range(2)]
    assert [each.moves for each in await asyncio.gather(*map(services.games.play, taps))] == [1, 1]


async def test_a_double_tap_on_start_over_deals_one_game_and_shows_it(services, state):
    state = await services.games.play(request(state, direction=wander(START, 1).recent))
    first = await services.games.play(request(state, Action.START_OVER))
    second = await services.games.play(request(state, Action.START_OVER))
    assert state.id < first.id == second.id and second.outcome is Outcome.SHOWN


async def test_a_request_that_its_player_saw_fail_is_not_played(services, database, state):
    async def too_late():
        raise TimeoutError

    with pytest.raises(TimeoutError):
        await services.games.play(
            request(state, direction=wander(START, 1).recent, confirm=too_late)
        )
    assert (await saved_at(database, ADA)).game.moves == 0
