"""Doing things at set times, in one process at a time.

A job is given the time, and asks the database what is due by then. So no timer holds any state,
and the first run after downtime catches up. A job has to be safe to run twice at once, as the lease
only saves work: it can run out under a process that has stalled.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from bot.common.clock import Clock
from bot.common.errors import DatabaseFault
from bot.db.database import Database
from bot.db.lease import Lease

log = logging.getLogger(__name__)

Job = Callable[[int], Awaitable[None]]

_TICK_SECONDS = 5.0
_LEASE_SECONDS = 60


class Scheduler:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._clock = clock
        self._jobs: list[Job] = []
        self._tasks: list[asyncio.Task[None]] | None = None
        self._lease = Lease(database, "scheduler", _LEASE_SECONDS)

    def add(self, job: Job) -> None:
        self._jobs.append(job)
        if self._tasks is not None:
            self._tasks.append(asyncio.create_task(self._repeat(job)))

    async def tick(self, now: int) -> None:
        """Run every job once, unless another process holds the lease."""
        for job in self._jobs:
            await self._do(job, now)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        # A task each, so that a long job holds up no other.
        tasks = self._tasks = [asyncio.create_task(self._repeat(job)) for job in self._jobs]
        try:
            yield
        finally:
            self._tasks = None
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await self._lease.release()

    async def _repeat(self, job: Job) -> None:
        await self._clock.is_known.wait()
        while True:
            await self._do(job, int(self._clock.now()))
            await asyncio.sleep(_TICK_SECONDS)

    async def _do(self, job: Job, now: int) -> None:
        try:
            if await self._lease.hold(now):
                await job(now)
        except DatabaseFault as fault:
            log.error("%s", fault)
        except Exception:
            log.exception("A scheduled job failed, and will be tried again.")
