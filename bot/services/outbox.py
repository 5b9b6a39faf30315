"""Delivering each announcement from one process, once."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.store import outbox
from bot.store.database import Conflict, Database, Statement
from bot.store.outbox import Announcement, AnnouncementKind

# Longer than any delivery takes. After it, the claim of a process that died is free again.
_CLAIM_SECONDS = 60


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def due(self, kind: AnnouncementKind, now: int, most: int) -> list[Announcement]:
        return await outbox.due(self._database, kind, now, most)

    async def add(self, announcement: Announcement, due_at: int) -> None:
        await self._database.commit(outbox.add(announcement, due_at))

    async def reschedule(self, announcement: Announcement, due_at: int | None) -> None:
        await self._database.commit(outbox.reschedule(announcement, due_at))

    @asynccontextmanager
    async def delivering(
        self, announcement: Announcement, now: int, *afterwards: Statement
    ) -> AsyncIterator[bool]:
        """True for the one caller who may deliver it. If that fails, the next may try."""
        if not await self._claim(announcement, now):
            yield False
            return
        try:
            yield True
        except Exception:
            await self._database.commit(outbox.release(announcement))
            raise
        await self._database.commit(outbox.remove(announcement), *afterwards)
        await self._database.journal.note_posted(now)

    async def _claim(self, announcement: Announcement, now: int) -> bool:
        try:
            await self._database.commit(outbox.claim(announcement, now, now + _CLAIM_SECONDS))
        except Conflict:
            return False
        return True
