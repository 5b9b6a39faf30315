"""Whom the work in hand is for, and since when, so that an erase can overtake it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple


class Errand(NamedTuple):
    player_ids: frozenset[int]
    # In nanoseconds.
    began_at: int


errand = ContextVar[Errand | None]("errand", default=None)


@contextmanager
def on_behalf_of(player_id: int) -> Iterator[None]:
    """If the player erases their data meanwhile, nothing done in here can write of them again.

    Within another errand it adds a player, and keeps that one's beginning. Tasks inherit it.
    """
    outer = errand.get() or Errand(frozenset(), time.time_ns())
    token = errand.set(Errand(outer.player_ids | {player_id}, outer.began_at))
    try:
        yield
    finally:
        errand.reset(token)
