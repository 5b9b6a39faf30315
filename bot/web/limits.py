"""How much the web board takes. Each limit is for one process, and docs/web.md lists them."""

import asyncio
import time
from typing import NamedTuple


class Rate(NamedTuple):
    a_second: float
    at_once: float


MESSAGE_SIZE = 1024
# For one player, over all their pages. The quickest people make about 15 moves a second.
MESSAGES = Rate(40, 80)
PAGES_EACH = 5
MOST_PAGES = 400
MOST_WATCHERS = 200
WATCHERS_MESSAGES = Rate(1, 10)
# Seconds for a new page to say who it is.
HELLO_WAIT = 10.0

# The rest keep a flood from taking chat's time, its file handles or its place at the database.
MOST_CONNECTIONS = 700
CALLS = Rate(200, 400)
REQUESTS = Rate(500, 1000)
# For all connections that have not signed in, after the first few bytes of each.
ANONYMOUS_BYTES = Rate(262_144, 262_144)
FIRST_BYTES = 4096
# For one connection.
BYTES = Rate(8192, 65536)
MOST_AT_ONCE = 64
# Each asks Discord, which bans an address that sends it 10,000 bad requests in ten minutes.
LAUNCHES = Rate(3, 30)
# Anyone can make one fail, and must not fill the log that way.
LOGGED_LAUNCHES = Rate(1 / 60, 5)
# Questions about members. Discord allows a bot 50 requests a second in all.
ASKING = Rate(10, 20)
_LONGEST_WAIT = 5.0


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
