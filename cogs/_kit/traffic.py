"""What a process knows of its way to Discord: how late, how slow and how crowded it is."""

import asyncio
import gc
import math
import time
from contextlib import suppress

from bot.common.clock import Clock

DEADLINE = 3.0
# With this many interactions unanswered, there is time to acknowledge them all, but not to play.
_RUSH_BEGINS, _RUSH_ENDS = 600, 50
# Each request holds a socket, and many hosts allow a process 1,024 files.
_MOST_ACKNOWLEDGING, _MOST_EDITING = 700, 128
_REFUSAL_HOLDS = 1.0
# Discord bans an address for 10,000 refusals in ten minutes, so not every click may try again.
_NO_UPLOADS_SECONDS = 60


class Traffic:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.acknowledging = asyncio.Semaphore(_MOST_ACKNOWLEDGING)
        self.editing = asyncio.Semaphore(_MOST_EDITING)
        # What to expect of the next upload, in seconds.
        self.upload_time = 0.0
        self._no_uploads: set[int] = set()
        self._unanswered = 0
        self._calm = asyncio.Event()
        self._calm.set()
        self._refused_made_at = self._refused_at = -math.inf

    @property
    def is_rush(self) -> bool:
        return not self._calm.is_set()

    def arrive(self) -> None:
        self._unanswered += 1
        if self._unanswered > _RUSH_BEGINS and not self.is_rush:
            self._calm.clear()
            # Sweeping thousands of clicks that are all still in use takes a fifth of their time.
            gc.disable()
            asyncio.get_running_loop().call_later(DEADLINE, gc.enable)

    def settle(self) -> None:
        """An interaction has had its first response, or will get none."""
        self._unanswered -= 1
        if self._unanswered < _RUSH_ENDS:
            self._calm.set()

    async def give_way(self) -> None:
        """Wait out a rush, but no longer than those in it can wait."""
        if self.is_rush:
            with suppress(TimeoutError):
                async with asyncio.timeout(DEADLINE):
                    await self._calm.wait()

    def note_upload(self, seconds: float) -> None:
        # One slow upload is a warning, and it takes a few quick ones to lift it.
        self.upload_time = max(seconds, min(self.upload_time, DEADLINE) / 2)

    def takes_uploads(self, channel_id: int) -> bool:
        return channel_id not in self._no_uploads

    def note_refused_upload(self, channel_id: int) -> None:
        self._no_uploads.add(channel_id)
        loop = asyncio.get_running_loop()
        loop.call_later(_NO_UPLOADS_SECONDS, self._no_uploads.discard, channel_id)

    def note_too_late(self, made_at: float) -> None:
        self._refused_made_at, self._refused_at = made_at, time.monotonic()

    def is_too_late(self, made_at: float) -> bool:
        """Whether Discord has just refused an answer to a younger interaction, as too late."""
        has_just_refused = time.monotonic() - self._refused_at < _REFUSAL_HOLDS
        is_old = self.clock.now() - made_at > DEADLINE
        return has_just_refused and is_old and made_at <= self._refused_made_at
