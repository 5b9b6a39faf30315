"""The SQLite driver. A commit returns once it is on the disk."""

import asyncio
import os
import sqlite3
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import aiosqlite

from bot.common.batch_executor import BatchExecutor
from bot.common.errors import DatabaseFault
from bot.db.database import BATCH_ROWS, Bulk, Database, Row, Statement, T
from bot.db.erase_guard import checks_for, failure_of
from bot.db.journal import Journal

LOCK_WAIT = 5.0
# Reads queue behind a commit, so it has to stay short.
_MOST_TOGETHER = 500

_DAMAGED = "is damaged, or is not a database. Stop the bot and restore a backup"
_UNWRITABLE = "cannot be written. See that its folder exists, and is this user's with all its files"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that program",
    sqlite3.SQLITE_FULL: "is on a full disk. Free some space",
    sqlite3.SQLITE_IOERR: "is on a disk that is full or failing. Check the disk",
    sqlite3.SQLITE_READONLY: "is read-only. Let this user write to the file and to its folder",
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
    sqlite3.SQLITE_PERM: _UNWRITABLE,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF


def fault_at(path: Path, error: sqlite3.Error) -> DatabaseFault:
    cause = _CAUSES.get(_code(error), "refused a statement. Run `2048-bot doctor`")
    return DatabaseFault(f"The database {path} {cause}. (SQLite: {error})")


def _use_wal(connection: sqlite3.Connection) -> None:
    """Switch a new file over. Unlike other writes, this does not wait for a lock by itself."""
    giving_up_at = time.monotonic() + LOCK_WAIT
    while True:
        try:
            connection.executescript("PRAGMA journal_mode = WAL")
            return
        except sqlite3.Error as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() >= giving_up_at:
                raise
        time.sleep(0.01)


def _inode(name: str) -> int | None:
    with suppress(OSError):
        return os.stat(name).st_ino  # noqa: PTH116 - each commit pays for this.
    return None


def _access(path: Path, create: bool) -> str:
    if create:
        return "mode=rwc"
    # Even a reader writes files beside a database, unless told that the database cannot change.
    is_writable = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
    return "mode=rw" if is_writable or Path(f"{path}-wal").exists() else "mode=ro&immutable=1"


def _connect(path: Path, create: bool, is_writer: bool) -> sqlite3.Connection:
    uri = f"{path.as_uri()}?{_access(path, create)}"
    connection = sqlite3.connect(
        uri, timeout=LOCK_WAIT, isolation_level=None, uri=True, check_same_thread=False
    )
    connection.row_factory = sqlite3.Row
    try:
        # A file that is only being copied or examined is left as it is.
        if create:
            _use_wal(connection)
            # A first read makes the log of recent writes, so that it can be watched.
            connection.execute("SELECT 1 FROM sqlite_master").close()
        # Only the bot's own writer checkpoints: before SQLite 3.51.3, a checkpoint on one
        # connection during a commit on another can corrupt the file. `fullfsync` is for macOS.
        connection.executescript(
            "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;"
            f"PRAGMA journal_size_limit = 8388608; PRAGMA wal_autocheckpoint = {1000 * is_writer};"
        )
    except sqlite3.Error:
        connection.close()
        raise
    return connection


class _LazyConnection:
    """A connection that opens on first use, and afresh after a fault: the file may be mended."""

    def __init__(self, path: Path, *, create: bool = False) -> None:
        self._path = path
        self._create = create
        self._is_writer = create
        self._log_name = f"{os.path.realpath(path)}-wal"
        self._is_closed = False
        self._executor = BatchExecutor(self._run_batch)
        self._open: tuple[aiosqlite.Connection, sqlite3.Connection] | None = None
        # The inode of each file that the connection writes to.
        self._inodes: dict[str, int] = {}

    def check_files(self) -> None:
        """SQLite goes on writing to a file that has been deleted, and reports success."""
        for name, inode in self._inodes.items():
            if _inode(name) != inode:
                raise DatabaseFault(
                    f"{name} was deleted, moved or replaced while the bot was using it, so no move "
                    "can be saved. Put it back, or else stop the bot and start it again."
                )

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return await self._executor.run(work)
        except sqlite3.Error as error:
            if _code(error) != sqlite3.SQLITE_BUSY:
                await self._disconnect()
            raise fault_at(self._path, error) from None

    async def _run_batch(self, work: Callable[[sqlite3.Connection], T]) -> T:
        if self._is_closed:
            raise DatabaseFault(f"The database {self._path} is closed, as the bot is stopping.")
        if self._open is None:
            # Opened first, as a failure in aiosqlite's own opening leaves its thread running.
            raw = await asyncio.to_thread(_connect, self._path, self._create, self._is_writer)
            self._open = await aiosqlite.Connection(lambda: raw, BATCH_ROWS), raw
            # If the file goes missing later, an empty one must not take its place.
            self._create = False
            names = (str(self._path), self._log_name)
            self._inodes = {name: inode for name in names if (inode := _inode(name))}
        connection, raw = self._open
        # The one use of its private API. The public one crosses to the thread for each statement,
        # which costs more than the SQL, and lets other tasks' statements into an open transaction.
        result: T = await connection._execute(work, raw)  # type: ignore[no-untyped-call]
        return result

    async def fetch(self, sql: str, arguments: Sequence[object] = ()) -> Sequence[Row]:
        return await self.run(lambda connection: connection.execute(sql, arguments).fetchall())

    async def close(self) -> None:
        # A waiting job must not open it again: its thread would keep the process from ending.
        self._is_closed = True
        await self._executor.finish()
        await self._disconnect()

    async def _disconnect(self) -> None:
        opened, self._open = self._open, None
        # The last connection to close deletes it.
        self._inodes.pop(self._log_name, None)
        if opened:
            await opened[0].close()


class _Bulk:
    def __init__(self, link: _LazyConnection) -> None:
        self._link = link

    async def batches(self, sql: str) -> AsyncIterator[Sequence[Row]]:
        cursor = await self._link.run(lambda connection: connection.execute(sql))
        while rows := await self._link.run(lambda _: cursor.fetchmany(BATCH_ROWS)):
            yield rows

    async def run(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        await self._link.run(lambda connection: connection.executemany(sql, rows).close())


@dataclass(slots=True, eq=False)
class _Transaction:
    statements: Sequence[Statement]
    is_done: bool = False
    error: Exception | None = None

    def apply(self, connection: sqlite3.Connection) -> None:
        """Within a larger transaction, which goes on if this one fails."""
        connection.execute("SAVEPOINT one")
        try:
            for sql, arguments, guard, _ in self.statements:
                if not connection.execute(sql, arguments).rowcount and guard:
                    raise failure_of(sql)
        except Exception as error:
            # A full or failing disk has undone them all.
            if not connection.in_transaction:
                raise
            self.error = error
            connection.execute("ROLLBACK TO one")
        connection.execute("RELEASE one")


class SQLite(Database):
    dialect = "sqlite"

    def __init__(self, path: Path, *, create: bool) -> None:
        self.path = path.absolute()
        self.name = str(self.path)
        self.journal = Journal(self.path)
        self._moves = _LazyConnection(self.path, create=create)
        self._scans = _LazyConnection(self.path)
        self._waiting: deque[_Transaction] = deque()

    async def fetch(self, sql: str, *arguments: object) -> Sequence[Row]:
        return await self._moves.fetch(sql, arguments)

    async def scan(self, sql: str, *arguments: object) -> Sequence[Row]:
        return await self._scans.fetch(sql, arguments)

    async def commit(self, *statements: Statement) -> None:
        await self._commit(*checks_for(statements), *statements)

    async def commit_move(self, guard: Statement, *others: Statement) -> None:
        # An erase deletes a player's own game, which fails the guard. A shared game needs a check.
        await self._commit(*checks_for([guard]), guard, *others)

    async def _commit(self, *statements: Statement) -> None:
        transaction = _Transaction(statements)

        def finish(connection: sqlite3.Connection) -> None:
            if not transaction.is_done:
                self._commit_waiting(connection)
            if transaction.error:
                raise transaction.error

        self._waiting.append(transaction)
        try:
            await self._moves.run(finish)
        except BaseException:
            # Its caller takes it for failed, so it must not go with the next ones.
            with suppress(ValueError):
                self._waiting.remove(transaction)
            raise

    def _commit_waiting(self, connection: sqlite3.Connection) -> None:
        """Commit all that waits with one sync, which can take tens of milliseconds."""
        group: list[_Transaction] = []
        with suppress(IndexError):
            while len(group) < _MOST_TOGETHER:
                group.append(self._waiting.popleft())
        try:
            self._moves.check_files()
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                for transaction in group:
                    transaction.apply(connection)
        except Exception as error:
            for transaction in group:
                transaction.error = error
        for transaction in group:
            transaction.is_done = True

    async def run_script(self, script: str) -> None:
        def apply(connection: sqlite3.Connection) -> None:
            with connection:
                # executescript commits whatever is open, so the BEGIN has to be part of it.
                connection.executescript(f"BEGIN IMMEDIATE;\n{script}")

        await self._moves.run(apply)

    @asynccontextmanager
    async def bulk(self, *, write: bool) -> AsyncIterator[Bulk]:
        link = _LazyConnection(self.path)
        try:
            await link.fetch("BEGIN IMMEDIATE" if write else "BEGIN")
            yield _Bulk(link)
            await link.fetch("COMMIT")
        finally:
            await link.close()

    async def tables(self) -> list[str]:
        rows = await self.fetch(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' "
            "ORDER BY name"
        )
        return [name for (name,) in rows]

    async def check(self) -> None:
        ((verdict,),) = await self.scan("PRAGMA integrity_check(1)")
        if verdict != "ok":
            raise DatabaseFault(f"The database {self.path} {_DAMAGED}. (SQLite: {verdict})")

    def check_files(self) -> None:
        self._moves.check_files()

    async def scrub(self) -> bool:
        """Empty the log of recent writes, where erased rows linger. False if it is being read."""

        def truncate(connection: sqlite3.Connection) -> bool:
            # Moves queue behind this, so it must not wait for a reader.
            connection.execute("PRAGMA busy_timeout = 0")
            try:
                return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()["busy"]
            finally:
                connection.execute(f"PRAGMA busy_timeout = {LOCK_WAIT * 1000:.0f}")

        return await self._moves.run(truncate)

    async def aclose(self) -> None:
        await self._scans.close()
        await self._moves.close()
