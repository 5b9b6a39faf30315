"""Discord's time, which sets the game's days and deadlines. A host's clock can be minutes wrong."""

import asyncio
import math
import time

HOUR = 60 * 60
DAY = 24 * HOUR
WEEK = 7 * DAY
# How long an interaction's token can edit its messages.
TOKEN_SECONDS = 15 * 60

# A reading that arrived this much later than the best one cannot have been delayed: Discord would
# have refused the answer to it.
_LONGEST_DELAY = 3.0
_RENEW_SECONDS = 30.0


def monday_of(day: int) -> int:
    """Weeks begin on Monday, and day 0 was a Thursday."""
    return day - (day + 3) % 7


class Clock:
    """Set by a response's Date, and then finely by interactions that Discord took an answer to."""

    def __init__(self) -> None:
        # From the monotonic clock, so that a correction of the host's does not count twice.
        self._offset: float | None = None
        self._set_at = -math.inf
        # Until then `now` is the host's own time, by which nothing may be settled or deleted.
        self.is_known = asyncio.Event()

    def now(self) -> float:
        return time.time() if self._offset is None else time.monotonic() + self._offset

    def learn_date(self, date: float) -> None:
        """Take a Date that has just arrived. It is in whole seconds, so a host that agrees wins."""
        now = time.time() if abs(time.time() - date) < _LONGEST_DELAY else date + 0.5
        self._offset = now - time.monotonic()
        self.is_known.set()

    def learn(self, made_at: float, received_at: float) -> None:
        """Take a reading: when Discord made an interaction, and `time.monotonic` on its arrival."""
        offset = made_at - received_at
        if (
            self._offset is None
            or not self._offset - _LONGEST_DELAY < offset < self._offset
            or received_at - self._set_at > _RENEW_SECONDS
        ):
            self._offset, self._set_at = offset, received_at
