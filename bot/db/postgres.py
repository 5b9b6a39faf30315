"""The PostgreSQL driver. Needs the `postgres` extra."""

import asyncio
import re
import ssl
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import asyncpg

from bot.common.errors import DatabaseFault
from bot.common.retry import DatabaseOutage
from bot.db.database import BATCH_ROWS, Bulk, Conflict, Database, Row, Statement
from bot.db.erase_guard import checks_for, failure_of
from bot.db.journal import Journal
from bot.db.postgres_options import connect_arguments

CONNECTIONS = 8
SCANS_AT_ONCE = 2
CONNECT_WAIT = 5.0
ANSWER_WAIT = 15.0
CLOSE_WAIT = 0.5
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


def _cause(error: Exception) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return "has a certificate that cannot be verified. Give its authority's file as sslrootcert"
    if isinstance(error, ssl.SSLError) and error.errno == ssl.SSL_ERROR_SSL:
        return "cannot be spoken to over TLS. Check the ssl options in its address, and their files"
    if "rejected SSL upgrade" in str(error):
        return "does not offer TLS, which its address asks for. Turn TLS on in the server"
    if str(error).startswith("root certificate file"):
        return "cannot be verified. Add sslrootcert=system to its address, or a certificate's path"
    state = getattr(error, "sqlstate", None) or "08"
    # The server takes an option that the driver does not know for one of its own parameters.
    is_option = re.search(r"parameter:? ", str(error)) and state[:2] in ("08", "22", "42", "55")
    if is_option or isinstance(error, asyncpg.ClientConfigurationError):
        return "has an option in its address that cannot be used. Correct or remove it"
    return _CAUSES.get(state[:2], "refused a statement. Run `2048-bot doctor`")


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
        for sql, arguments, guard, _ in statements:
            status = await connection.execute(_numbered(sql), *arguments)
            if guard and status.endswith(" 0"):
                raise failure_of(sql)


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
        self.journal = Journal(Path("2048").absolute())
        self._arguments = connect_arguments(url, CONNECT_WAIT)
        self._pool: Any = None
        self._scans = asyncio.Semaphore(SCANS_AT_ONCE)

    @asynccontextmanager
    async def _connection(self, patience: float | None = ANSWER_WAIT) -> AsyncIterator[Any]:
        if self._pool is None:
            # With no minimum size this opens nothing, and so no other task can get in between.
            self._pool = await asyncpg.create_pool(
                min_size=0, max_size=CONNECTIONS, reset=_keep_session, **self._arguments
            )
        try:
            async with asyncio.timeout(patience), self._pool.acquire() as connection:
                yield connection
        except _FAILURES as error:
            cause = _cause(error)
            fault = DatabaseOutage if cause == _UNREACHABLE else DatabaseFault
            # The lines after the first can quote a row, and rows hold seeds.
            detail = str(error).partition("\n")[0] or "no answer in time"
            raise fault(f"The database {self.name} {cause}. ({detail})") from None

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
                    return await _apply(connection, [*checks_for(statements), *statements])

    async def commit_move(self, guard: Statement, *others: Statement) -> None:
        assert guard.guard and not any(statement.guard for statement in others)
        # An erase deletes a player's own game, which fails the guard. A shared game needs a check.
        if checks_for([guard]):
            return await self.commit(guard, *others)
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
            # A server that has gone silent never says goodbye. Cancelled, the pool just hangs up.
            with suppress(TimeoutError):
                await asyncio.wait_for(self._pool.close(), CLOSE_WAIT)
