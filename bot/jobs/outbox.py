"""Announcements: what has happened, and has not been told yet."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from enum import StrEnum

from bot.db.database import Conflict, Database, Statement


class AnnouncementKind(StrEnum):
    """Stored: never change a value."""

    DUEL = "duel"
    EVENT_START = "event-start"
    EVENT_END = "event-end"
    # An edit of its start post, which Discord did not take when the event ended.
    EVENT_EDIT = "event-edit"
    # The subject of these is a server.
    MORNING = "morning"
    CHAMPION = "champion"


@dataclass(frozen=True)
class Announcement:
    kind: AnnouncementKind
    # The id of what it is about.
    subject: int


def add(announcement: Announcement, due_at: int) -> Statement:
    """For the transaction that makes it true."""
    return Statement(
        """INSERT INTO announcements (kind, subject, due_at) VALUES (?1, ?2, ?3)
           ON CONFLICT DO NOTHING""",
        (announcement.kind, announcement.subject, due_at),
    )


def reschedule(announcement: Announcement, due_at: int | None) -> Statement:
    """With no time, it waits for a player to ask."""
    return Statement(
        "UPDATE announcements SET due_at = ?3 WHERE kind = ?1 AND subject = ?2",
        (announcement.kind, announcement.subject, due_at),
    )


async def due(
    database: Database, kind: AnnouncementKind, now: int, most: int
) -> list[Announcement]:
    rows = await database.scan(
        """SELECT subject FROM announcements
           WHERE kind = ?1 AND due_at <= ?2 AND claimed_until <= ?2 ORDER BY due_at LIMIT ?3""",
        kind,
        now,
        most,
    )
    return [Announcement(kind, subject) for (subject,) in rows]


def claim(announcement: Announcement, now: int, until: int) -> Statement:
    """Conflicts if it has been delivered, or another claim still runs."""
    return Statement(
        """UPDATE announcements SET claimed_until = ?4
           WHERE kind = ?1 AND subject = ?2 AND claimed_until <= ?3""",
        (announcement.kind, announcement.subject, now, until),
        guard=True,
    )


def release(announcement: Announcement) -> Statement:
    return Statement(
        "UPDATE announcements SET claimed_until = 0 WHERE kind = ?1 AND subject = ?2",
        (announcement.kind, announcement.subject),
    )


def remove(announcement: Announcement) -> Statement:
    """One whose claim was taken away during its delivery stays, to be delivered again."""
    return Statement(
        "DELETE FROM announcements WHERE kind = ?1 AND subject = ?2 AND claimed_until > 0",
        (announcement.kind, announcement.subject),
    )


# Longer than any delivery takes. After it, the claim of a process that died is free again.
_CLAIM_SECONDS = 60


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def due(self, kind: AnnouncementKind, now: int, most: int) -> list[Announcement]:
        return await due(self._database, kind, now, most)

    async def add(self, announcement: Announcement, due_at: int) -> None:
        await self._database.commit(add(announcement, due_at))

    async def reschedule(self, announcement: Announcement, due_at: int | None) -> None:
        await self._database.commit(reschedule(announcement, due_at))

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
            await self._database.commit(release(announcement))
            raise
        await self._database.commit(remove(announcement), *afterwards)
        await self._database.journal.note_posted(now)

    async def _claim(self, announcement: Announcement, now: int) -> bool:
        try:
            await self._database.commit(claim(announcement, now, now + _CLAIM_SECONDS))
        except Conflict:
            return False
        return True
