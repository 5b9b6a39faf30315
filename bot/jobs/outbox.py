"""Announcements: what has happened and is still to be told. One process delivers each, once."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.db.database import Database, Statement


@dataclass(frozen=True)
class Announcement:
    # Each feature names its own. They are stored: never change one.
    kind: str
    # The id of what it is about.
    subject: int


def add(announcement: Announcement, due_at: int) -> Statement:
    """For the transaction that makes it true."""
    return Statement(
        """INSERT INTO announcements (kind, subject, due_at) VALUES (?1, ?2, ?3)
           ON CONFLICT DO NOTHING""",
        (announcement.kind, announcement.subject, due_at),
    )


def renew(announcement: Announcement, due_at: int) -> Statement:
    """Like `add`, in place of any that is queued, or is being delivered from an earlier read."""
    return Statement(
        """INSERT INTO announcements (kind, subject, due_at) VALUES (?1, ?2, ?3)
           ON CONFLICT (kind, subject) DO UPDATE
           SET due_at = excluded.due_at, claimed_until = 0, waits_for = NULL""",
        (announcement.kind, announcement.subject, due_at),
    )


def reschedule(
    announcement: Announcement, due_at: int | None, waits_for: int | None = None
) -> Statement:
    """With no time, it waits for a player to ask. `waits_for` is a server, for `resume`."""
    return Statement(
        "UPDATE announcements SET due_at = ?3, waits_for = ?4 WHERE kind = ?1 AND subject = ?2",
        (announcement.kind, announcement.subject, due_at, waits_for),
    )


def resume(guild_id: int, now: int) -> Statement:
    """Make due what is waiting for the server's channel."""
    return Statement(
        "UPDATE announcements SET due_at = ?2, waits_for = NULL WHERE waits_for = ?1",
        (guild_id, now),
    )


def claim(announcement: Announcement, now: int, until: int, *, if_due: bool = False) -> Statement:
    """Conflicts if it has been delivered, or another claim still runs."""
    return Statement(
        f"""UPDATE announcements SET claimed_until = ?4 WHERE kind = ?1 AND subject = ?2
            AND claimed_until <= ?3 {"AND due_at <= ?3" if if_due else ""}""",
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

    async def due(self, kind: str, now: int, most: int) -> list[Announcement]:
        rows = await self._database.scan(
            """SELECT subject FROM announcements
               WHERE kind = ?1 AND due_at <= ?2 AND claimed_until <= ?2 ORDER BY due_at LIMIT ?3""",
            kind,
            now,
            most,
        )
        return [Announcement(kind, subject) for (subject,) in rows]

    async def add(self, announcement: Announcement, due_at: int) -> None:
        await self._database.commit(add(announcement, due_at))

    async def reschedule(
        self, announcement: Announcement, due_at: int | None, waits_for: int | None = None
    ) -> None:
        await self._database.commit(reschedule(announcement, due_at, waits_for))

    @asynccontextmanager
    async def delivering(
        self, announcement: Announcement, now: int, *, if_due: bool = False
    ) -> AsyncIterator[bool]:
        """True for the one caller who may deliver it. If that fails, the next may try."""
        taking = claim(announcement, now, now + _CLAIM_SECONDS, if_due=if_due)
        async with self._database.claiming(taking, release(announcement)) as is_ours:
            yield is_ours
        if is_ours:
            await self._database.commit(remove(announcement))
            await self._database.journal.note_posted(now)
