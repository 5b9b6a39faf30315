import asyncio
import re
from contextlib import aclosing

import pytest

from bot.common.errors import DatabaseFault, HostError
from bot.db.address import database_at
from bot.db.database import Statement
from bot.db.schema import migrate, schema_version, shipped_migrations
from tests.rig.arrange import LAST_MOVE, game_at, opened, put_game, saved_at, solo

KINDS = {"integer": "bigint", "blob": "bytea"}


def _tokens(sql):
    """An index's definition, less the two databases' ways of spelling the same thing."""
    sql = re.sub(r"::\w+|public\.|using btree|array", "", sql.lower()).replace("= any", "in")
    return re.findall(r"\w+|[<=>]", sql)


async def sqlite_schema(database):
    columns = await database.fetch(
        """SELECT t.name, c.name, LOWER(c.type), c."notnull", c.dflt_value, c.pk
           FROM sqlite_master AS t, pragma_table_info(t.name) AS c
           WHERE t.type = 'table' ORDER BY t.name, c.cid"""
    )
    indexes = await database.fetch("SELECT sql FROM sqlite_master WHERE sql LIKE '% INDEX %'")
    return (
        [(table, name, KINDS.get(kind, kind), *rest) for table, name, kind, *rest in columns],
        sorted(_tokens(sql) for (sql,) in indexes),
    )


async def postgres_schema(database):
    columns = await database.fetch(
        """SELECT table_name, column_name, data_type, (is_nullable = 'NO')::int,
               REPLACE(column_default, '::text', ''), COALESCE(k.ordinal_position, 0)
           FROM information_schema.columns AS c
           LEFT JOIN information_schema.key_column_usage AS k USING (table_name, column_name)
           WHERE c.table_schema = 'public' ORDER BY table_name, c.ordinal_position"""
    )
    indexes = await database.fetch(
        "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' AND indexname NOT LIKE '%pkey'"
    )
    return list(map(tuple, columns)), sorted(_tokens(sql) for (sql,) in indexes)


async def test_both_databases_get_the_same_schema(tmp_path, postgres):
    async with opened(tmp_path / "a.db") as lite, opened(postgres.new_database()) as server:
        columns, indexes = await sqlite_schema(lite)
        assert columns and indexes
        assert (columns, indexes) == await postgres_schema(server)
        assert await schema_version(lite) == await schema_version(server)


async def test_a_migration_that_fails_leaves_the_old_database_intact(database):
    await put_game(database, solo(1), game_at(LAST_MOVE))
    before = await saved_at(database, solo(1)), await database.tables()
    shipped = shipped_migrations(database)
    broken = ["CREATE TABLE extra (n BIGINT); DELETE FROM games;", "SELECT * FROM nowhere;"]
    with pytest.raises(DatabaseFault, match="no data has changed"):
        await migrate(database, shipped + broken)
    assert (await saved_at(database, solo(1)), await database.tables()) == before
    assert await schema_version(database) == len(shipped)


async def test_processes_that_start_together_migrate_once(address):
    async def start():
        async with aclosing(database_at(address, create=True)) as database:
            return await migrate(database, shipped_migrations(database))

    applied = await asyncio.gather(*(start() for _ in range(6)))
    assert sum(map(bool, applied)) == 1


async def test_a_database_from_a_newer_release_is_refused(database):
    await database.commit(Statement("INSERT INTO migrations VALUES (9999)"))
    with pytest.raises(HostError, match="newer release"):
        await migrate(database, shipped_migrations(database))
