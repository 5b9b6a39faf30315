"""Letting one process at a time do something, and another take over if that one dies."""

import asyncio
import secrets
from contextlib import suppress

from bot.common.errors import DatabaseFault
from bot.db import meta
from bot.db.database import Conflict, Database

_RELEASE_WAIT = 1.0


class Lease:
    def __init__(self, database: Database, name: str, seconds: int) -> None:
        self._database = database
        self._name = name
        self._seconds = seconds
        self._holder = secrets.token_hex(8)
        self._written: str | None = None
        self._lock = asyncio.Lock()

    async def hold(self, now: int) -> bool:
        """Take it or renew it. False if another process has it."""
        async with self._lock:
            stored = await meta.get(self._database, self._name)
            holder, _, until = (stored or " 0").partition(" ")
            left = int(until) - now
            if holder == self._holder and left > self._seconds / 2:
                return True
            # One that ends too far ahead was taken by a clock that was wrong.
            if holder != self._holder and 0 < left <= 10 * self._seconds:
                return False
            ours = f"{self._holder} {now + self._seconds}"
            try:
                await self._database.commit(meta.swap(self._name, stored, ours))
            except Conflict:
                return False
            self._written = ours
            return True

    async def release(self) -> None:
        """So that the next process need not wait for it to run out."""
        if self._written:
            with suppress(Conflict, DatabaseFault, TimeoutError):
                async with asyncio.timeout(_RELEASE_WAIT):
                    await self._database.commit(meta.swap(self._name, self._written, " 0"))
