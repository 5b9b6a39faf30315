"""Announcements: what has happened, and has not been told yet."""

from dataclasses import dataclass
from enum import StrEnum

from bot.store.database import Statement

__all__ = ["Announcement", "Kind", "add", "claim", "release", "remove"]


class Kind(StrEnum):
    """Stored: never change a value."""

    DUEL = "duel"


@dataclass(frozen=True)
class Announcement:
    kind: Kind
    # The id of what it is about.
    subject: int


def add(announcement: Announcement, due_at: int) -> Statement:
    """For the transaction that makes it true."""
    return Statement(
        """INSERT INTO announcements (kind, subject, due_at) VALUES (?1, ?2, ?3)
           ON CONFLICT DO NOTHING""",
        (announcement.kind, announcement.subject, due_at),
    )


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
    return Statement(
        "DELETE FROM announcements WHERE kind = ?1 AND subject = ?2",
        (announcement.kind, announcement.subject),
    )
