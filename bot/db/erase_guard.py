"""Keeping a write that was decided before an erase from landing after it.

A statement says whose data it adds. Within `guarding_erases`, the drivers put a check in front of
it, which fails if that player has been erased since the work began. A check and an erase write the
same row, so one always waits for the other, in any process.

A row for each player would be a record of them, so players share rows. An erase can therefore turn
back a stranger's write that is in flight just then, about one in a thousand, who is asked to retry.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from bot.common.errors import BusyReason, Refusal
from bot.db.database import Conflict, Database, Statement

_ROWS = 1021
# How long an erase that never reports its end holds its row, in nanoseconds.
_LONGEST_ERASE = 30 * 10**9
# A time further ahead than any erase could have set is from a clock that was wrong.
_CHECK = f"""INSERT INTO erasures (slot, erased_at) VALUES (?1, 0)
    ON CONFLICT (slot) DO UPDATE SET erased_at = erasures.erased_at
    WHERE erasures.erased_at NOT BETWEEN ?2 AND CAST(?3 AS BIGINT) + {2 * _LONGEST_ERASE}"""


_began_at = ContextVar[int | None]("began_at", default=None)


@contextmanager
def guarding_erases() -> Iterator[None]:
    """Put around all that is done for one interaction. Tasks inherit it."""
    token = _began_at.set(_began_at.get() or time.time_ns())
    try:
        yield
    finally:
        _began_at.reset(token)


def checks_for(statements: Sequence[Statement]) -> list[Statement]:
    began_at = _began_at.get()
    if began_at is None:
        return []
    rows = {player % _ROWS for statement in statements for player in statement.players if player}
    return [Statement(_CHECK, (row, began_at + 1, time.time_ns()), True) for row in sorted(rows)]


def failure_of(sql: str) -> Exception:
    """What to raise for a guard that failed. After an erase, trying again would not help."""
    return Refusal(BusyReason.CONTESTED) if sql == _CHECK else Conflict()


def _mark(player_id: int, erased_at: int) -> Statement:
    return Statement(
        """INSERT INTO erasures (slot, erased_at) VALUES (?1, ?2)
           ON CONFLICT (slot) DO UPDATE SET erased_at = excluded.erased_at""",
        (player_id % _ROWS, erased_at),
    )


async def erase(database: Database, player_id: int, statements: Sequence[Statement]) -> None:
    """Commit the statements that erase a player, and turn back all work begun until then."""
    # Work that begins during the commit still reads the old rows, so the true time can only
    # be written afterwards.
    await database.commit(_mark(player_id, time.time_ns() + _LONGEST_ERASE), *statements)
    await database.commit(_mark(player_id, time.time_ns()))
