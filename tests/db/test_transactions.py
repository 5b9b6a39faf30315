"""What both databases promise when writers meet."""

import asyncio
import itertools
import sqlite3
from contextlib import aclosing, closing

import pytest

from bot.common.errors import DatabaseFault, Refusal
from bot.db import meta
from bot.db.database import Conflict, Statement, retrying
from bot.db.sqlite import SQLite
from bot.engine.game import Game
from bot.game import store as games
from tests.rig.arrange import SEED, opened, put_game, saved_at, solo

ADA = solo(1)


@pytest.mark.parametrize("how", ["commit", "commit_move"])
async def test_a_conflict_or_a_fault_writes_nothing(database, how):
    commit = getattr(database, how)
    await put_game(database, ADA, Game.new(SEED))
    saved = await saved_at(database, ADA)
    other = Statement("INSERT INTO meta VALUES (?1, ?2)", ("half", "written"))
    with pytest.raises(Conflict):
        await commit(*games.update(saved._replace(revision=0)), other)
    with pytest.raises(DatabaseFault):
        await commit(*games.update(saved), other, other)
    assert await meta.get(database, "half") is None
    assert await saved_at(database, ADA) == saved
    await commit(*games.update(saved), other)
    assert await meta.get(database, "half") == "written"
    assert (await saved_at(database, ADA)).revision == saved.revision + 1


async def test_a_guard_undoes_the_statements_before_it(database):
    with pytest.raises(Conflict):
        await database.commit(meta.swap("half", None, "written"), meta.swap("absent", "a", "b"))
    assert await meta.get(database, "half") is None


async def test_one_that_fails_takes_none_of_those_beside_it_along(database):
    def writing(name, *more):
        return database.commit(meta.swap(name, None, "written"), *more)

    twice = Statement("INSERT INTO meta VALUES ('faulty', '')")
    _, beaten, faulty, _ = await asyncio.gather(
        writing("first"),
        writing("beaten", meta.swap("absent", "a", "b")),
        writing("faulty", twice),
        writing("last"),
        return_exceptions=True,
    )
    assert (type(beaten), type(faulty)) == (Conflict, DatabaseFault)
    assert {name for (name,) in await database.fetch("SELECT name FROM meta")} == {"first", "last"}


def beaten(database, rival_moves):
    """An attempt to write "mine", before which a rival makes each of its moves."""

    async def attempt():
        seen = await meta.get(database, "turn")
        if move := next(rival_moves, None):
            await database.commit(meta.swap("turn", seen, str(move)))
        await database.commit(meta.swap("turn", seen, "mine"))

    return attempt


async def test_a_write_outlasts_a_long_run_of_another_process(database):
    await retrying(beaten(database, iter(range(1, 101))), patience=600)
    assert await meta.get(database, "turn") == "mine"


async def test_an_endless_contest_is_refused(database):
    with pytest.raises(Refusal, match="Nothing changed"):
        await retrying(beaten(database, itertools.count(1)), patience=0.05)
    assert await meta.get(database, "turn") != "mine"


async def test_both_sides_of_a_deadlock_are_saved(postgres):
    def sign(name, letter):
        return Statement("UPDATE meta SET value = value || ?2 WHERE name = ?1", (name, letter))

    both_begun = Statement("SELECT pg_sleep(0.5)")
    async with opened(postgres.new_database()) as database:
        await database.commit(meta.swap("x", None, ""), meta.swap("y", None, ""))
        await asyncio.gather(
            database.commit(sign("x", "a"), both_begun, sign("y", "a")),
            database.commit(sign("y", "b"), both_begun, sign("x", "b")),
        )
        assert await meta.get(database, "x") == await meta.get(database, "y") in ("ab", "ba")


async def test_a_new_file_that_another_process_is_setting_up_is_waited_for(tmp_path):
    path = tmp_path / "games.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as other_process:
        other_process.execute("BEGIN IMMEDIATE")
        asyncio.get_running_loop().call_later(0.3, other_process.rollback)
        async with aclosing(SQLite(path, create=True)) as database:
            assert [tuple(row) for row in await database.fetch("PRAGMA journal_mode")] == [("wal",)]


async def test_a_closed_file_is_not_opened_again(tmp_path):
    database = SQLite(tmp_path / "games.db", create=True)
    await database.tables()
    await database.aclose()
    with pytest.raises(DatabaseFault, match="is closed"):
        await database.tables()
