"""Doing things at set times, in one process at a time.

A job is given the time, and asks the database what is due by then. So no timer holds any state,
and the first run after downtime catches up. A job has to be safe to run twice at once, as the lease
only saves work: it can run out under a process that has stalled.
"""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from bot.common.clock import Clock
from bot.common.errors import DatabaseFault
from bot.db import meta
from bot.db.database import Conflict, Database

log = logging.getLogger(__name__)

Job = Callable[[int], Awaitable[None]]

_TICK_SECONDS = 5.0
_LEASE_SECONDS = 60
_LEASE = "scheduler"
_HANDOVER_WAIT = 1.0


class Scheduler:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._jobs: list[Job] = []
        self._tasks: list[asyncio.Task[None]] | None = None
        self._name = secrets.token_hex(8)
        self._lease: str | None = None
        self._leasing = asyncio.Lock()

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
            await self._hand_over()

    async def _repeat(self, job: Job) -> None:
        await self._clock.is_known.wait()
        while True:
            await self._do(job, int(self._clock.now()))
            await asyncio.sleep(_TICK_SECONDS)

    async def _do(self, job: Job, now: int) -> None:
        try:
            if await self._leads(now):
                await job(now)
        except DatabaseFault as fault:
            log.error("%s", fault)
        except Exception:
            log.exception("A scheduled job failed, and will be tried again.")

    async def _leads(self, now: int) -> bool:
        async with self._leasing:
            stored = await meta.get(self._database, _LEASE)
            holder, _, until = (stored or " 0").partition(" ")
            left = int(until) - now
            if holder == self._name and left > _LEASE_SECONDS / 2:
                return True
            # A lease that ends too far ahead was taken by a clock that was wrong.
            if holder != self._name and 0 < left <= 10 * _LEASE_SECONDS:
                return False
            lease = f"{self._name} {now + _LEASE_SECONDS}"
            try:
                await self._database.commit(meta.swap(_LEASE, stored, lease))
            except Conflict:
                return False
            self._lease = lease
            return True

    async def _hand_over(self) -> None:
        """So that the next process need not wait for the lease to run out."""
        if self._lease:
            with suppress(Conflict, DatabaseFault, TimeoutError):
                async with asyncio.timeout(_HANDOVER_WAIT):
                    await self._database.commit(meta.swap(_LEASE, self._lease, " 0"))
