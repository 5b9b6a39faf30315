"""Sessions: who is at the web board, at which game, and from where."""

from bot.db.database import Database, Row, Statement
from bot.features.sessions.models import GameVersion, WebSession
from bot.game.models import GameSlot
from bot.game.modes import Mode

# A player's oldest sessions end beyond this many.
MOST_KEPT = 20


def _first(rows: list[Row]) -> WebSession | None:
    for row in rows:
        slot = GameSlot(Mode(row["mode"]), row["player_id"], row["scope"])
        rest = ("name", "server_id", "channel_id", "locale", "ends_at")
        return WebSession(row["id"], slot, *(row[name] for name in rest))
    return None


def insert(session: WebSession, instance: str | None) -> list[Statement]:
    """Only beside its game, so that none outlives an erasure that it raced."""
    return [
        Statement(
            """INSERT INTO sittings (id, mode, player_id, scope, name, server_id, channel_id,
                   locale, ends_at, instance)
               SELECT ?1, mode, player_id, scope, ?5, ?6, ?7, ?8, ?9, ?10 FROM games
               WHERE mode = ?2 AND player_id = ?3 AND scope = ?4 AND live = 1
               ON CONFLICT DO NOTHING""",
            (session.id, *session.slot, *session[2:], instance),
            players=[session.slot.player_id],
        ),
        Statement(
            """DELETE FROM sittings WHERE player_id = ?1 AND id NOT IN
                   (SELECT id FROM sittings WHERE player_id = ?1 ORDER BY id DESC LIMIT ?2)""",
            (session.slot.player_id, MOST_KEPT),
        ),
    ]


async def by_id(database: Database, session_id: int) -> WebSession | None:
    return _first(list(await database.fetch("SELECT * FROM sittings WHERE id = ?1", session_id)))


async def launched(
    database: Database, player_id: int, instance: str, now: int
) -> WebSession | None:
    rows = await database.fetch(
        """SELECT * FROM sittings WHERE player_id = ?1 AND instance = ?2 AND ends_at > ?3
           ORDER BY id DESC LIMIT 1""",
        player_id,
        instance,
        now,
    )
    return _first(list(rows))


async def versions(database: Database, session_ids: list[int], now: int) -> dict[int, GameVersion]:
    """Of those sessions that have not ended."""
    places = ", ".join(f"?{number + 2}" for number in range(len(session_ids)))
    rows = await database.fetch(
        f"""SELECT sittings.id, games.id, revision, closes_at, theme, language FROM sittings
            LEFT JOIN games ON games.player_id = sittings.player_id AND games.mode = sittings.mode
                AND games.scope = sittings.scope AND live = 1
            LEFT JOIN preferences ON preferences.player_id = sittings.player_id
            WHERE ends_at > ?1 AND sittings.id IN ({places})""",
        now,
        *session_ids,
    )
    return {session_id: GameVersion(*rest) for session_id, *rest in rows}


def sweep(now: int) -> Statement:
    return Statement("DELETE FROM sittings WHERE ends_at <= ?1", (now,))
