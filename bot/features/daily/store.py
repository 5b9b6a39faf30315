"""The SQL for dailies: who has played them, their pars, and where they have been shared."""

from bot.db.database import Database, Statement
from bot.game.ladders import Ladder
from bot.game.models import Actor, Standing
from bot.game.modes import Mode


def add(actor: Actor, day: int) -> Statement:
    """Conflicts if the player has already shared that day in the channel."""
    return Statement(
        """INSERT INTO shares (player_id, day, channel_id) VALUES (?1, ?2, ?3)
           ON CONFLICT DO NOTHING""",
        (actor.player_id, day, actor.channel_id),
        guard=True,
        players=[actor.player_id],
    )


def remove(actor: Actor, day: int) -> Statement:
    return Statement(
        "DELETE FROM shares WHERE player_id = ?1 AND day = ?2 AND channel_id = ?3",
        (actor.player_id, day, actor.channel_id),
    )


async def daily_starts(database: Database, player_id: int) -> dict[int, int]:
    """When the player began the daily, for each day on which they made a move in it."""
    rows = await database.scan(
        "SELECT scope, started_at FROM games WHERE player_id = ?1 AND mode = 'daily' AND moves > 0",
        player_id,
    )
    return {int(day): int(started_at) for day, started_at in rows}


async def last_daily(database: Database, guild_id: int, after: int, until: int) -> int | None:
    """The latest of these days on which anyone played the daily here."""
    ((ladder,),) = await database.scan(
        "SELECT MAX(ladder) FROM scores WHERE server_id = ?1 AND ladder > ?2 AND ladder <= ?3",
        guild_id,
        Ladder.DAILY.on(after),
        Ladder.DAILY.on(until),
    )
    return int(ladder.partition(":")[2]) if ladder else None


async def streak(database: Database, guild_id: int, day: int) -> int:
    """On how many days in a row, up to this one on which it was, the daily was played here."""
    ((days,),) = await database.scan(
        """WITH RECURSIVE run (day) AS (
               SELECT CAST(?2 AS BIGINT)
               UNION ALL
               SELECT day - 1 FROM run WHERE EXISTS
                   (SELECT 1 FROM scores WHERE server_id = ?1 AND ladder = 'daily:' || (day - 1)))
           SELECT COUNT(*) FROM run""",
        guild_id,
        day,
    )
    return int(days)


async def mark_unfinished(
    database: Database, day: int, standings: list[Standing]
) -> list[Standing]:
    """For standings in that day's daily."""
    if not standings:
        return []
    listed = ", ".join(f"?{2 + place}" for place in range(len(standings)))
    rows = await database.scan(
        f"""SELECT player_id FROM games WHERE player_id IN ({listed})
                AND mode = '{Mode.DAILY}' AND scope = ?1 AND is_over = 0""",
        day,
        *(standing.player_id for standing in standings),
    )
    unfinished = {player_id for (player_id,) in rows}
    return [each._replace(is_unfinished=each.player_id in unfinished) for each in standings]


async def has_shared(database: Database, actor: Actor, day: int) -> bool:
    sql = "SELECT 1 FROM shares WHERE player_id = ?1 AND day = ?2 AND channel_id = ?3"
    return bool(await database.fetch(sql, actor.player_id, day, actor.channel_id))


async def par(database: Database, day: int) -> int | None:
    rows = await database.fetch("SELECT points FROM pars WHERE day = ?1", day)
    return int(rows[0][0]) if rows else None


def add_par(day: int, points: int) -> Statement:
    return Statement("INSERT INTO pars VALUES (?1, ?2) ON CONFLICT DO NOTHING", (day, points))


async def is_dealt(database: Database, day: int) -> bool:
    """Whether anyone has opened that day's daily."""
    which = f"mode = '{Mode.DAILY}' AND scope = ?1 AND closes_at IS NOT NULL"
    return bool(await database.scan(f"SELECT 1 FROM games WHERE {which} LIMIT 1", day))
