"""Removing, resetting and erasing while others play, and forgetting a server."""

import asyncio
from contextlib import aclosing

import asyncpg
import pytest

from bot.common.clock import DAY
from bot.common.errors import Refusal
from bot.common.ids import new_id, time_of
from bot.db.address import database_at
from bot.db.batches import DELETED_AT_ONCE
from bot.db.database import Statement
from bot.db.postgres import _numbered
from bot.db.schema import migrate, shipped_migrations
from bot.engine.board import Direction
from bot.engine.game import Game
from bot.game import scores
from bot.game import store as games
from bot.game.ladders import Ladder
from bot.game.models import SavedGame
from bot.game.requests import Action, PlayRequest
from bot.services import Services
from tests.rig.arrange import (
    NOON,
    SEED,
    actor,
    fill_scores,
    game_at,
    move,
    opened,
    put_game,
    reset,
    saved_at,
    solo,
    wander,
)
from tests.rig.tables import dump

PAIRS = "64 64 64 64/0 0 0 0/0 0 0 0/0 0 0 0"
MANY = 6 * DELETED_AT_ONCE


async def ranked(services, guild_id=10):
    page = await services.leaderboard.page(actor(), guild_id, Ladder.BEST, 0)
    return [standing.player_id for standing in page.standings]


async def count(database, table):
    return (await database.fetch(f"SELECT COUNT(*) FROM {table}"))[0][0]


async def counts_during(work, database, table):
    """What the table held each time that another write got in."""
    task, seen = asyncio.create_task(work), set()
    while not task.done():
        await database.commit(scores.save_name(1, 99, "bystander"))
        seen.add(await count(database, table))
    await task
    return seen


@pytest.mark.parametrize("action", ["remove", "ban", "reset"])
async def test_a_move_that_was_read_before_a_removal_does_not_rank_after_it(
    services, database, action
):
    move = actor()
    late = scores.offer(1, 10, ["best"], 500, 64, move.id)
    manager = actor(2)
    if action == "reset":
        await reset(services, manager)
    elif action == "ban":
        await services.leaderboard.ban(manager, 10, 1)
    else:
        await services.leaderboard.remove(manager, 10, 1, asked_at=manager.id)
    await database.commit(scores.save_name(1, 10, "late"), late)
    assert await ranked(services) == []


async def test_a_double_tap_that_reaches_two_processes_removes_once(services, twin, database):
    await fill_scores(database, 10, [(1, 8)])
    asked_at = actor().id
    taps = [each.leaderboard.remove(actor(), 10, 1, asked_at=asked_at) for each in (services, twin)]
    answers = await asyncio.gather(*taps, return_exceptions=True)
    assert {type(answer) for answer in answers} == {list, Refusal}


async def test_other_writes_get_in_during_a_large_reset(services, database):
    await fill_scores(database, 10, [(player, 4) for player in range(1, MANY + 1)])
    await fill_scores(database, 11, [(1, 4)])
    seen = await counts_during(reset(services, actor()), database, "scores")
    assert seen - {MANY + 1, 1}
    assert (await count(database, "scores"), await count(database, "members")) == (1, 2)


async def test_a_reset_that_was_cut_short_is_completed_by_another_process(services, twin, database):
    await fill_scores(database, 10, [(5, 9000)])
    await services.leaderboard.begin_reset(actor(), 10, actor().id)
    await put_game(database, solo(1), game_at(PAIRS))
    await move(twin, solo(1), "L")
    await twin.scheduler.tick(NOON)
    assert await ranked(twin) == []
    await move(twin, solo(1), "L")
    await services.leaderboard.complete_reset(10)
    assert await ranked(twin) == [1]


async def test_other_writes_get_in_during_a_large_erase(services, database):
    deal = SavedGame(0, solo(7), game_at(PAIRS))
    rows = [
        games.insert(deal._replace(id=n, slot=solo(7)._replace(scope=n)), NOON) for n in range(MANY)
    ]
    async with database.bulk(write=True) as bulk:
        await bulk.run(rows[0].sql, [row.arguments for row in rows])
    await database.commit(games.insert(deal._replace(id=MANY, slot=solo(8)), NOON))
    seen = await counts_during(services.privacy.erase(actor(7)), database, "games")
    assert seen - {MANY + 1, 1} and await count(database, "games") == 1


async def test_an_erase_waits_for_a_move_that_is_half_saved(postgres):
    address = postgres.new_database()
    async with opened(address) as database:
        await put_game(database, solo(1), Game.new(SEED, 6))
        saved = await saved_at(database, solo(1))
        save, archive = games.update(saved._replace(game=wander(saved.game, 220)))
        mover = await asyncpg.connect(address)
        async with mover.transaction():
            for sql, arguments, *_ in (save, archive):
                await mover.execute(_numbered(sql), *arguments)
            erasing = asyncio.create_task(Services(database).privacy.erase(actor(1)))
            while not await mover.fetch("SELECT 1 FROM pg_locks WHERE NOT granted"):
                assert not erasing.done()
        await mover.close()
        await erasing
        assert (await count(database, "games"), await count(database, "moves")) == (0, 0)


async def test_a_server_is_forgotten_30_days_after_its_last_score(services, database):
    for guild_id in (10, 11):
        await fill_scores(database, guild_id, [(1, 8)])
        await services.installs.added(guild_id)
    await services.installs.catch_up({11}, lambda _: True, NOON)
    await database.commit(scores.offer(1, 10, ["best"], 16, 8, new_id(NOON + DAY)))
    (row,) = [row for row in (await dump(database))["scores"] if row["server_id"] == 10]
    scored_at = time_of(row["reached"])
    await services.scheduler.tick(scored_at + 30 * DAY - 1)
    assert await ranked(services) == [1]
    await services.scheduler.tick(scored_at + 30 * DAY)
    assert (await ranked(services), await ranked(services, 11)) == ([], [1])


async def test_a_server_never_seen_is_kept_until_the_bot_is_added_and_removed(services, database):
    await fill_scores(database, 10, [(1, 8)])
    await services.installs.catch_up(set(), lambda _: True, NOON)
    await services.scheduler.tick(NOON + 31 * DAY)
    assert await ranked(services) == [1]
    await services.installs.added(10)
    await services.installs.removed(10, NOON + 31 * DAY)
    await services.scheduler.tick(NOON + 61 * DAY)
    assert await ranked(services) == []


async def test_one_shards_list_says_nothing_of_anothers_servers(services, database):
    await fill_scores(database, 10, [(1, 8)])
    await services.installs.added(10)
    await services.installs.catch_up({11}, lambda guild_id: guild_id % 2 == 1, NOON)
    await services.scheduler.tick(NOON + 31 * DAY)
    assert await ranked(services) == [1]


async def test_an_ordinary_move_is_one_read_and_one_transaction(services, database, monkeypatch):
    await put_game(database, solo(1), game_at(PAIRS))
    stamp = (await move(services, solo(1), "L")).stamp
    calls = []

    def counted(name, method):
        def call(*arguments):
            calls.append(name if name == "fetch" else (name, len(arguments)))
            return method(*arguments)

        return call

    for name in ("fetch", "scan", "commit", "commit_move"):
        monkeypatch.setattr(database, name, counted(name, getattr(database, name)))
    await services.games.play(PlayRequest(actor(), solo(1), Action.MOVE, stamp, [Direction.LEFT]))
    assert calls == ["fetch", ("commit_move", 2)]


async def test_a_game_from_before_the_upgrade_was_begun_when_it_was_dealt(address):
    async with aclosing(database_at(address, create=True)) as database:
        scripts = shipped_migrations(database)
        await migrate(database, scripts[:7])
        for player in (1, 2):
            old = SavedGame(actor().id, solo(player), game_at(PAIRS, moves=5))
            await database.commit(games.insert(old, NOON - 7 * DAY))
        await database.commit(Statement("UPDATE games SET moves = 5"))
        await migrate(database, scripts)
        services = Services(database)
        await services.leaderboard.remove(actor(), 10, 1, asked_at=actor().id)
        for player in (1, 2):
            await move(services, solo(player), "L")
        assert await ranked(services) == [2]
        assert not (await services.leaderboard.page(actor(), 10, Ladder.WEEK, 0)).standings
