"""What the store needs from a database.

A transaction is a list of statements, handed over whole. It is prepared from an earlier read, and
a guard statement makes it fail if what was read has changed since. So nothing can draw, search or
wait on Discord while a transaction is open, and no process has to lock out another.
"""

import asyncio
import random
import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, NamedTuple, Protocol, TypeVar

from bot.common.errors import BusyReason, Refusal
from bot.db.journal import Journal

T = TypeVar("T")
Row = Any  # The driver's own row, which can be read by position or by column name.

RETRY_SECONDS = 10.0
LONGEST_PAUSE = 0.01
BATCH_ROWS = 1000


class Statement(NamedTuple):
    sql: str
    arguments: Sequence[object] = ()
    # A guard must change a row, or else the whole transaction is refused.
    guard: bool = False
    # Those whose data it adds, and so could bring back after an erase. See erase_guard.py.
    players: Sequence[int | None] = ()


class Conflict(Exception):
    """Someone else got there first. Nothing was written."""


async def retrying(attempt: Callable[[], Awaitable[T]], patience: float = RETRY_SECONDS) -> T:
    """Run a read, decide and write cycle until it gets through without a conflict.

    The limit is a time and not a count, since another process's run of clicks can be any length.
    """
    giving_up_at = time.monotonic() + patience
    while True:
        try:
            return await attempt()
        except Conflict:
            if time.monotonic() >= giving_up_at:
                raise Refusal(BusyReason.CONTESTED) from None
        # Retrying at once keeps in step with the winner, one statement behind, and loses again.
        await asyncio.sleep(random.uniform(0, LONGEST_PAUSE))


class Bulk(Protocol):
    """One long transaction, for copying a database."""

    def batches(self, sql: str) -> AsyncIterator[Sequence[Row]]: ...

    async def run(self, sql: str, rows: Sequence[Sequence[object]]) -> None: ...


class Database(ABC):
    """Every method raises DatabaseFault if the database is unusable, and works once it is back."""

    # The folder of its migrations, and what to call it in a log: never with a password.
    dialect: str
    name: str
    journal: Journal

    @abstractmethod
    async def fetch(self, sql: str, *arguments: object) -> Sequence[Row]: ...

    @abstractmethod
    async def scan(self, sql: str, *arguments: object) -> Sequence[Row]:
        """Like `fetch`, for a query that may be slow and must not hold up moves."""

    @abstractmethod
    async def commit(self, *statements: Statement) -> None:
        """Apply all the statements or none. Raises Conflict if a guard changed no row."""

    async def commit_move(self, guard: Statement, *others: Statement) -> None:
        """Like `commit`, for one guard and statements that can run in any order. It is faster."""
        await self.commit(guard, *others)

    @asynccontextmanager
    async def claiming(self, claim: Statement, give_back: Statement) -> AsyncIterator[bool]:
        """True for the one caller whose guard holds. If that caller fails, the next may try."""
        try:
            await self.commit(claim)
        except Conflict:
            yield False
            return
        try:
            yield True
        except Exception:
            await self.commit(give_back._replace(guard=False))
            raise

    @abstractmethod
    async def run_script(self, script: str) -> None:
        """Apply a migration as one transaction, while no other process applies one."""

    @abstractmethod
    def bulk(self, *, write: bool) -> AbstractAsyncContextManager[Bulk]:
        """A frozen view of the whole database, or, to write, sole use of it."""

    @abstractmethod
    async def tables(self) -> list[str]: ...

    @abstractmethod
    async def check(self) -> None:
        """Look for damage, as thoroughly as this database allows."""

    @abstractmethod
    async def aclose(self) -> None: ...
