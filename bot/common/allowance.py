"""Keeping to a rate."""

import asyncio
import time
from typing import NamedTuple

_LONGEST_WAIT = 5.0


class Rate(NamedTuple):
    a_second: float
    at_once: float


class Allowance:
    """A bucket that refills at a steady rate."""

    def __init__(self, rate: Rate) -> None:
        self._rate = rate
        self._left = rate.at_once
        self._filled_at = time.monotonic()

    def take(self, amount: int = 1) -> bool:
        self._refill()
        if self._left < amount:
            return False
        self._left -= amount
        return True

    def borrow(self, amount: int = 1) -> float:
        """Take it now. Returns the seconds until it is earned, so that callers go in order."""
        self._refill()
        self._left = max(self._left - amount, -_LONGEST_WAIT * self._rate.a_second)
        return max(-self._left / self._rate.a_second, 0)

    async def wait(self, amount: int = 1) -> None:
        if seconds := self.borrow(amount):
            await asyncio.sleep(seconds)

    def _refill(self) -> None:
        now = time.monotonic()
        earned = (now - self._filled_at) * self._rate.a_second
        self._left, self._filled_at = min(self._left + earned, self._rate.at_once), now
