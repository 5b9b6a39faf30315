"""Keeping a write that was decided before an erase from landing after it.

The drivers put a fence in front of each transaction that names a player of the current errand. It
fails if that player has been erased since the errand began. A fence and an erase write the same
row, so one always waits for the other, in any process.

A row for each player would be a record of them, so players share slots. An erase can therefore turn
back a stranger's write that is in flight just then, about one in a thousand, who is asked to retry.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.db.database import Conflict, Database, Statement
from bot.game.errors import PlayReason

_SLOTS = 1021
# How long an erase that never reports its end holds its slot, in nanoseconds.
_LONGEST_ERASE = 30 * 10**9
# A time further ahead than any erase could have set is from a clock that was wrong.
_CHECK = f"""INSERT INTO erasures (slot, erased_at) VALUES (?1, 0)
    ON CONFLICT (slot) DO UPDATE SET erased_at = erasures.erased_at
    WHERE erasures.erased_at NOT BETWEEN ?2 AND CAST(?3 AS BIGINT) + {2 * _LONGEST_ERASE}"""


def checks_for(statements: Sequence[Statement]) -> list[Statement]:
    current = _guard.get()
    if current is None:
        return []
    slots = {
        player_id % _SLOTS
        for player_id in current.player_ids
        for sql, arguments, _ in statements
        if player_id in arguments and not sql.startswith("DELETE")
    }
    times = (current.began_at + 1, time.time_ns())
    return [Statement(_CHECK, (slot, *times), guard=True) for slot in sorted(slots)]


def failure_of(sql: str) -> Exception:
    """What to raise for a guard that failed. Behind a fence, trying again would not help."""
    return Refusal(PlayReason.CONTESTED) if sql == _CHECK else Conflict()


def _mark(player_id: int, erased_at: int) -> Statement:
    return Statement(
        """INSERT INTO erasures (slot, erased_at) VALUES (?1, ?2)
           ON CONFLICT (slot) DO UPDATE SET erased_at = excluded.erased_at""",
        (player_id % _SLOTS, erased_at),
    )


@contextmanager
def unguarded() -> Iterator[None]:
    """For the erase itself: a second tap on Erase is not something to turn back."""
    token = _guard.set(None)
    try:
        yield
    finally:
        _guard.reset(token)


async def erase(database: Database, player_id: int, statements: Sequence[Statement]) -> None:
    """Commit the statements that erase a player, and fence off every errand begun until then."""
    # An errand that begins during the commit still reads the old rows, so the true time can only
    # be written afterwards.
    await database.commit(_mark(player_id, time.time_ns() + _LONGEST_ERASE), *statements)
    await database.commit(_mark(player_id, time.time_ns()))


class EraseGuard(NamedTuple):
    player_ids: frozenset[int]
    # In nanoseconds.
    began_at: int


_guard = ContextVar[EraseGuard | None]("errand", default=None)


@contextmanager
def guarding_erases(player_id: int) -> Iterator[None]:
    """If the player erases their data meanwhile, nothing done in here can write of them again.

    Within another errand it adds a player, and keeps that one's beginning. Tasks inherit it.
    """
    outer = _guard.get() or EraseGuard(frozenset(), time.time_ns())
    token = _guard.set(EraseGuard(outer.player_ids | {player_id}, outer.began_at))
    try:
        yield
    finally:
        _guard.reset(token)
