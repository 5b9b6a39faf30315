"""Sittings: who is at the web board, at which game, and from where."""

from bot.db.database import Database, Row, Statement
from bot.features.sessions.models import Pulse, Sitting
from bot.game.models import Seat
from bot.game.modes import Mode

# A player's oldest sittings end beyond this many.
MOST_KEPT = 20


def _first(rows: list[Row]) -> Sitting | None:
    for row in rows:
        seat = Seat(Mode(row["mode"]), row["player_id"], row["scope"])
        return Sitting(row["id"], seat, *(row[name] for name in Sitting._fields[2:]))
    return None


def insert(sitting: Sitting, instance: str | None) -> list[Statement]:
    """Only beside its game, so that none outlives an erasure that it raced."""
    return [
        Statement(
            """INSERT INTO sittings (id, mode, player_id, scope, name, server_id, channel_id,
                   locale, ends_at, instance)
               SELECT ?1, mode, player_id, scope, ?5, ?6, ?7, ?8, ?9, ?10 FROM games
               WHERE mode = ?2 AND player_id = ?3 AND scope = ?4 AND live = 1
               ON CONFLICT DO NOTHING""",
            (sitting.id, *sitting.seat, *sitting[2:], instance),
        ),
        Statement(
            """DELETE FROM sittings WHERE player_id = ?1 AND id NOT IN
                   (SELECT id FROM sittings WHERE player_id = ?1 ORDER BY id DESC LIMIT ?2)""",
            (sitting.seat.player_id, MOST_KEPT),
        ),
    ]


async def by_id(database: Database, sitting_id: int) -> Sitting | None:
    return _first(list(await database.fetch("SELECT * FROM sittings WHERE id = ?1", sitting_id)))


async def launched(database: Database, player_id: int, instance: str, now: int) -> Sitting | None:
    rows = await database.fetch(
        """SELECT * FROM sittings WHERE player_id = ?1 AND instance = ?2 AND ends_at > ?3
           ORDER BY id DESC LIMIT 1""",
        player_id,
        instance,
        now,
    )
    return _first(list(rows))


async def pulses(database: Database, sitting_ids: list[int], now: int) -> dict[int, Pulse]:
    """Of those sittings that have not ended."""
    places = ", ".join(f"?{number + 2}" for number in range(len(sitting_ids)))
    rows = await database.fetch(
        f"""SELECT sittings.id, games.id, revision, closes_at, theme, language FROM sittings
            LEFT JOIN games ON games.player_id = sittings.player_id AND games.mode = sittings.mode
                AND games.scope = sittings.scope AND live = 1
            LEFT JOIN preferences ON preferences.player_id = sittings.player_id
            WHERE ends_at > ?1 AND sittings.id IN ({places})""",
        now,
        *sitting_ids,
    )
    return {sitting_id: Pulse(*rest) for sitting_id, *rest in rows}


def sweep(now: int) -> Statement:
    return Statement("DELETE FROM sittings WHERE ends_at <= ?1", (now,))
