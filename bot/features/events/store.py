"""A server's events."""

from bot.db.database import Database, Statement
from bot.features.events.models import EVENT_END, Event


async def load(database: Database, event_id: int) -> Event | None:
    rows = await database.fetch("SELECT * FROM events WHERE id = ?1", event_id)
    return Event(*rows[0]) if rows else None


async def latest(database: Database, guild_id: int, count: int) -> list[Event]:
    rows = await database.fetch(
        "SELECT * FROM events WHERE server_id = ?1 ORDER BY number DESC LIMIT ?2", guild_id, count
    )
    return [Event(*row) for row in rows]


async def has_scored_games(database: Database, event_id: int) -> bool:
    """Games outlast the scores that a manager removes."""
    rows = await database.scan(
        """SELECT 1 FROM games
           WHERE mode = 'event' AND scope = ?1 AND closes_at IS NOT NULL AND peak > 0 LIMIT 1""",
        event_id,
    )
    return bool(rows)


async def has_earlier_result_queued(database: Database, event: Event) -> bool:
    """Not one that waits for the channel: AutoMod may be refusing that post alone."""
    rows = await database.fetch(
        f"""SELECT 1 FROM events JOIN announcements ON kind = '{EVENT_END}' AND subject = id
            WHERE server_id = ?1 AND number < ?2 AND waits_for IS NULL LIMIT 1""",
        event.guild_id,
        event.number,
    )
    return bool(rows)


def insert(event: Event) -> Statement:
    """Conflicts if the server has had another event since its last was read."""
    return Statement(
        """INSERT INTO events (id, server_id, number, name, ends_at) VALUES (?1, ?2, ?3, ?4, ?5)
           ON CONFLICT DO NOTHING""",
        (event.id, event.guild_id, event.number, event.name, event.ends_at),
        guard=True,
    )


def note_post(event_id: int, channel_id: int, post_id: int) -> Statement:
    return Statement(
        "UPDATE events SET channel_id = ?2, post_id = ?3 WHERE id = ?1",
        (event_id, channel_id, post_id),
    )


def end(event_id: int, now: int) -> Statement:
    """Conflicts if it has ended."""
    return Statement(
        "UPDATE events SET ends_at = ?2 WHERE id = ?1 AND ends_at > ?2", (event_id, now), guard=True
    )


def close_games(event_id: int, ends_at: int) -> Statement:
    return Statement(
        """UPDATE games SET closes_at = ?2, revision = revision + 1
           WHERE mode = 'event' AND scope = ?1 AND closes_at > ?2""",
        (event_id, ends_at),
    )


def delete(guild_id: int) -> Statement:
    """What was still to be announced of them finds nothing to say."""
    return Statement("DELETE FROM events WHERE server_id = ?1", (guild_id,))
