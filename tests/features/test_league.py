"""Par, and the weekly league that is measured against it."""

import asyncio
import random

from bot.common.clock import DAY
from bot.db.database import Statement
from bot.engine.challenge import CHALLENGE_RULES, new_challenge
from bot.engine.par import PAR_GAMES, par_games, par_of
from bot.features.daily import store
from bot.features.daily.league import percent_of_par, week_of
from bot.game.ladders import Ladder
from tests.rig.arrange import NOON, actor, game_at, reset
from tests.rig.servers import ranked

TODAY = NOON // DAY
WEEK = week_of(TODAY - 7)
GUILD = 10


async def play(database, player_id, day, points, guild_id=GUILD):
    await database.commit(*ranked(guild_id, Ladder.DAILY.on(day), player_id, points))


async def league(services):
    page = await services.leaderboard.page(actor(), GUILD, Ladder.LEAGUE, 0, WEEK.start)
    return {each.player_id: each.score for each in page.standings}


def test_par_is_the_middle_one_of_the_bots_games_that_did_not_get_stuck():
    days = (list(par_games(new_challenge(n.to_bytes(16), CHALLENGE_RULES))) for n in range(50))
    positions = next(day for day in days if any(game.board.is_stuck for game in day))
    results = sorted(game.tally for game in positions if game.moves == 100)
    assert len(results) == PAR_GAMES and len(set(results)) > 1
    assert par_of(positions) == results[PAR_GAMES // 2]


def test_a_day_on_which_the_bot_always_gets_stuck_has_a_par_too():
    start = game_at(
        "0 8 16 32/64 128 256 512/8 16 32 64/128 256 512 1024",
        rules=CHALLENGE_RULES,
        move_limit=100,
        points=7,
    )
    assert par_of(list(par_games(start))) == 7


async def test_par_is_ready_ahead_and_the_same_in_every_process(services, twin, database):
    await services.daily.prepare_pars(NOON)
    assert await store.par(database, TODAY) is None
    await services.daily.enter(actor())
    await asyncio.gather(services.daily.prepare_pars(NOON), twin.daily.par(TODAY))
    assert await store.par(database, TODAY + 1)
    start = (await twin.daily.deal(actor(), None, 4)).game
    assert await store.par(database, TODAY) == par_of(list(par_games(start)))


async def test_a_total_is_the_best_five_days_and_never_falls(services, database):
    rng = random.Random(5)
    pars = {day: rng.randrange(500, 900) for day in (WEEK.start - 1, *WEEK, WEEK.stop)}
    await database.commit(*(store.add_par(*each) for each in pars.items()))
    for day in (WEEK.start - 1, WEEK.stop):
        await play(database, 1, day, 1400)
    await play(database, 1, WEEK.start, 1400, guild_id=11)
    shares, before = {1: [], 2: [], 3: []}, {}
    for day in WEEK:
        for player_id in rng.sample(list(shares), 2) if day % 2 else shares:
            await play(database, player_id, day, points := rng.randrange(1, 1000))
            shares[player_id].append(percent_of_par(points, pars[day]))
        totals = await league(services)
        assert totals == {who: sum(sorted(each)[-5:]) for who, each in shares.items() if each}
        assert list(totals.values()) == sorted(totals.values(), reverse=True)
        assert all(totals[who] >= total for who, total in before.items())
        before = totals
    assert max(map(len, shares.values())) > 5


async def test_equal_totals_go_by_the_fractions_and_then_to_the_earlier(services, database):
    await database.commit(store.add_par(WEEK.start, 1000))
    for player_id, points in ((3, 901), (2, 901), (4, 903)):
        await play(database, player_id, WEEK.start, points)
    await database.commit(Statement("UPDATE scores SET reached = 10 - player_id"))
    assert list((await league(services)).items()) == [(4, 90), (3, 90), (2, 90)]


async def test_a_ban_an_erase_and_a_reset_apply(services, database):
    await database.commit(store.add_par(WEEK.start, 500))
    for player_id in (1, 2, 3):
        await play(database, player_id, WEEK.start, 500)
    await services.leaderboard.ban(actor(9), GUILD, 1)
    await services.privacy.erase(actor(2))
    assert await league(services) == {3: 100}
    await reset(services, actor(9))
    assert await league(services) == {}
