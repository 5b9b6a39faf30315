"""The servers that the bot has been added to, and deleting what it knows of one."""

from collections.abc import Sequence

from bot.db.database import Database, Row, Statement
from bot.game.ladders import Ladder
from bot.game.modes import Mode

_TABLES = (
    *("scores", "members", "removals", "installs", "servers", "unreturned_roles", "chat_boards"),
    *("sittings", "used_servers", "post_requests", "plans", "ping_roles"),
)


async def present(database: Database) -> set[int]:
    rows = await database.scan("SELECT server_id FROM installs WHERE idle_since IS NULL")
    return {guild_id for (guild_id,) in rows}


async def idle(database: Database, since: int) -> list[int]:
    rows = await database.scan("SELECT server_id FROM installs WHERE idle_since <= ?1", since)
    return [guild_id for (guild_id,) in rows]


async def is_removed(database: Database, guild_id: int) -> bool | None:
    """None if the bot is not known to have been there."""
    rows = await database.fetch("SELECT idle_since FROM installs WHERE server_id = ?1", guild_id)
    return rows[0][0] is not None if rows else None


async def last_played(database: Database, guild_id: int) -> int:
    """The id of the latest click that scored in the server, or moved a co-op board there."""
    ((scored, moved),) = await database.scan(
        """SELECT (SELECT MAX(reached) FROM scores WHERE server_id = ?1),
                  (SELECT MAX(click_id) FROM games
                   WHERE mover_player_id IS NOT NULL AND mover_server_id = ?1)""",
        guild_id,
    )
    return int(max(scored or 0, moved or 0))


async def new_records(database: Database, idle_since: int, guild_id: int = 0) -> Sequence[Row]:
    """Each server's best score, if it is still to be posted and its game has ended."""
    return await database.scan(
        # CROSS, or SQLite may begin with all the scores.
        f"""SELECT servers.server_id, name, score, tile, reached
            FROM servers CROSS JOIN scores CROSS JOIN members
            WHERE (scores.server_id, ladder) = (servers.server_id, '{Ladder.BEST}')
                AND scores.player_id = (SELECT player_id FROM scores
                    WHERE server_id = servers.server_id AND ladder = '{Ladder.BEST}'
                    ORDER BY score DESC, reached, player_id LIMIT 1)
                AND (members.server_id, members.player_id) = (servers.server_id, scores.player_id)
                AND records_after IS NOT NULL AND reached > records_after
                AND {"servers.server_id = ?2" if guild_id else "?2 = 0"}
                AND NOT EXISTS (SELECT 1 FROM games
                    WHERE player_id = scores.player_id AND mode = '{Mode.SOLO}' AND live = 1
                        AND first_click_id <= reached AND (is_over = 0 OR clicked_at > ?1))""",
        idle_since,
        guild_id,
    )


def added(guild_id: int) -> Statement:
    return Statement(
        """INSERT INTO installs (server_id) VALUES (?1)
           ON CONFLICT (server_id) DO UPDATE SET idle_since = NULL""",
        (guild_id,),
    )


def removed(guild_id: int, now: int) -> Statement:
    return Statement(
        """INSERT INTO installs (server_id, idle_since) VALUES (?1, ?2)
           ON CONFLICT (server_id) DO UPDATE SET idle_since = excluded.idle_since""",
        (guild_id, now),
    )


def used(guild_id: int, time: int) -> Statement:
    return Statement(
        "UPDATE installs SET idle_since = ?2 WHERE server_id = ?1 AND idle_since < ?2",
        (guild_id, time),
    )


def forget(guild_id: int) -> list[Statement]:
    """Games are their players' own, so they only lose the server."""
    statements = [
        """UPDATE games SET mover_player_id = NULL, mover_name = NULL, mover_server_id = NULL,
               revision = revision + 1
           WHERE mover_player_id IS NOT NULL AND mover_server_id = ?1""",
        "UPDATE browsers SET server_id = NULL WHERE server_id = ?1",
        "DELETE FROM announcements WHERE waits_for = ?1",
        *(f"DELETE FROM {table} WHERE server_id = ?1" for table in _TABLES),
    ]
    return [Statement(sql, (guild_id,)) for sql in statements]
