"""Where a daily's result has been shared."""

from bot.records import Visit
from bot.store.database import Statement


def add(visit: Visit, day: int) -> Statement:
    """Conflicts if the player has already shared that day in the channel."""
    return Statement(
        """INSERT INTO shares (player_id, day, channel_id) VALUES (?1, ?2, ?3)
           ON CONFLICT DO NOTHING""",
        (visit.player_id, day, visit.channel_id),
        guard=True,
    )


def remove(visit: Visit, day: int) -> Statement:
    return Statement(
        "DELETE FROM shares WHERE player_id = ?1 AND day = ?2 AND channel_id = ?3",
        (visit.player_id, day, visit.channel_id),
    )
