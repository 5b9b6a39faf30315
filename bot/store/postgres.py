"""The PostgreSQL driver. Needs the `postgres` extra."""

import asyncio
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

import asyncpg

from bot.errors import DatabaseFault
from bot.store.database import BATCH_ROWS, Bulk, Conflict, Database, Row, Statement

CONNECTIONS = 8
SCANS_AT_ONCE = 2
CONNECT_WAIT = 5.0
ANSWER_WAIT = 15.0
MIGRATION_LOCK = 2048

_FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)
_UNREACHABLE = "cannot be reached. Check that it is running, and its address"
_CAUSES = {
    "28": "refused the login. Check the user and password in its address",
    "3D": "does not exist. Create it, or correct its name",
    "25": "is read-only. Point the bot at the primary server",
    "53": "is out of disk space, memory or connections. See the server's log",
    "XX": "is damaged. Restore a backup",
    "08": _UNREACHABLE,
    "57": _UNREACHABLE,
}


@lru_cache(maxsize=256)
def _numbered(sql: str, skip: int = 0) -> str:
    return re.sub(r"\?(\d+)", lambda mark: f"${skip + int(mark[1])}", sql)


def _joined(statements: Sequence[Statement]) -> tuple[str, list[object]]:
    """The statements as one. If the first changes no row, `require_change` undoes them all."""
    steps = []
    arguments: list[object] = []
    for number, statement in enumerate(statements):
        steps.append(f"step{number} AS ({_numbered(statement.sql, len(arguments))} RETURNING 1)")
        arguments += statement.arguments
    return f"WITH {', '.join(steps)} SELECT require_change(COUNT(*)) FROM step0", arguments


async def _apply(connection: asyncpg.Connection, statements: Sequence[Statement]) -> None:
    async with connection.transaction():
        for sql, arguments, guard in statements:
            status = await connection.execute(_numbered(sql), *arguments)
            if guard and status.endswith(" 0"):
                raise Conflict


async def _keep_session(_: asyncpg.Connection) -> None:
    """Stands in for the pool's reset, a round trip that would have nothing to clear."""


class _Bulk:
    def __init__(self, connection: asyncpg.Connection) -> None:
        self._connection = connection

    async def batches(self, sql: str) -> AsyncIterator[Sequence[Row]]:
        cursor = await self._connection.cursor(sql)
        while rows := await cursor.fetch(BATCH_ROWS):
            yield rows

    async def run(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        await self._connection.executemany(_numbered(sql), rows)


class Postgres(Database):
    dialect = "postgres"

    def __init__(self, url: str) -> None:
        address = urlsplit(url)
        self.name = f"postgresql://{address.netloc.rpartition('@')[2]}{address.path}"
        self._url = url
        self._pool: Any = None
        self._scans = asyncio.Semaphore(SCANS_AT_ONCE)

    @asynccontextmanager
    async def _connection(self, patience: float | None = ANSWER_WAIT) -> AsyncIterator[Any]:
        if self._pool is None:
            # With no minimum size this opens nothing, and so no other task can get in between.
            self._pool = await asyncpg.create_pool(
                self._url,
                min_size=0,
                max_size=CONNECTIONS,
                timeout=CONNECT_WAIT,
                reset=_keep_session,
            )
        try:
            async with asyncio.timeout(patience), self._pool.acquire() as connection:
                yield connection
        except _FAILURES as error:
            state = getattr(error, "sqlstate", "08")[:2]
            cause = _CAUSES.get(state, "refused a statement. Run `2048-bot doctor`")
            # The lines after the first can quote a row, and rows hold seeds.
            detail = str(error).partition("\n")[0] or "no answer in time"
            raise DatabaseFault(f"The database {self.name} {cause}. ({detail})") from None

    async def fetch(self, sql: str, *arguments: object) -> Sequence[Row]:
        async with self._connection() as connection:
            rows: Sequence[Row] = await connection.fetch(_numbered(sql), *arguments)
            return rows

    async def scan(self, sql: str, *arguments: object) -> Sequence[Row]:
        async with self._scans:
            return await self.fetch(sql, *arguments)

    async def commit(self, *statements: Statement) -> None:
        async with self._connection() as connection:
            while True:
                # The server ends a deadlock by undoing one side, which can simply go again.
                with suppress(asyncpg.DeadlockDetectedError):
                    return await _apply(connection, statements)

    async def commit_as_one(self, guard: Statement, *others: Statement) -> None:
        assert guard.guard and not any(statement.guard for statement in others)
        sql, arguments = _joined([guard, *others])
        async with self._connection() as connection:
            try:
                await connection.execute(sql, *arguments)
            except (asyncpg.SerializationError, asyncpg.DeadlockDetectedError):
                raise Conflict from None

    async def run_script(self, script: str) -> None:
        async with self._connection(patience=None) as connection, connection.transaction():
            await connection.execute("SELECT pg_advisory_xact_lock($1)", MIGRATION_LOCK)
            await connection.execute(script)

    @asynccontextmanager
    async def bulk(self, *, write: bool) -> AsyncIterator[Bulk]:
        tables = await self.tables()
        async with (
            self._connection(patience=None) as connection,
            connection.transaction(isolation="repeatable_read", readonly=not write),
        ):
            if write:
                await connection.execute(f"LOCK TABLE {', '.join(tables)} IN EXCLUSIVE MODE")
            yield _Bulk(connection)

    async def tables(self) -> list[str]:
        rows = await self.fetch(
            "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY tablename"
        )
        return [name for (name,) in rows]

    async def check(self) -> None:
        # Reading every page is as far as PostgreSQL goes without an extension.
        for table in await self.tables():
            async with self._connection(patience=None) as connection:
                await connection.execute(f'SELECT COUNT(*) FROM "{table}"')

    async def aclose(self) -> None:
        if self._pool is not None:
            await self._pool.close()
