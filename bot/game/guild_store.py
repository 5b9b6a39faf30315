"""The SQL for a server's settings, its posts and its champion's role."""

from collections.abc import Iterable

from bot.common.clock import DAY, HOUR
from bot.db.database import Database, Statement
from bot.game.guild_models import CHAMPION, MORNING, Award, Fault, GuildSettings, Hold, Unreturned

_HAS_ROLE = """(COALESCE(role_id, champion_player_id) IS NOT NULL
    OR EXISTS (SELECT 1 FROM unreturned_roles WHERE server_id = servers.server_id))"""


async def load(database: Database, guild_id: int) -> GuildSettings:
    rows = await database.fetch("SELECT * FROM servers WHERE server_id = ?1", guild_id)
    if not rows:
        return GuildSettings(guild_id)
    row = rows[0]
    champion_id = row["champion_player_id"]
    hold = Hold(row["champion_hold"])
    return GuildSettings(
        guild_id,
        row["locale"],
        row["language"],
        row["reported_day"],
        row["channel_id"],
        row["refusals"],
        row["post_fault"] and Fault(row["post_fault"]),
        row["role_id"],
        row["role_fault"] and Fault(row["role_fault"]),
        champion_id and Award(row["given_role_id"], champion_id, row["champion_week"], hold),
        row["own_role_id"],
        bool(row["sees_every_channel"]),
        row["records_after"] is not None,
        row["post_hour"],
        _ids(row["game_channels"]),
    )


def _ids(stored: str) -> tuple[int, ...]:
    return tuple(map(int, stored.split()))


def as_stored(channel_ids: Iterable[int]) -> str:
    return " ".join(map(str, channel_ids))


async def game_channels(database: Database, guild_id: int) -> tuple[int, ...]:
    """None count once the bot has been removed, as no manager could then change them."""
    rows = await database.fetch(
        """SELECT game_channels FROM servers LEFT JOIN installs USING (server_id)
           WHERE server_id = ?1 AND idle_since IS NULL""",
        guild_id,
    )
    return _ids(rows[0][0]) if rows else ()


def swap_game_channels(guild_id: int, old: Iterable[int], new: Iterable[int]) -> Statement:
    """It leaves a choice that has been made since."""
    return Statement(
        "UPDATE servers SET game_channels = ?3 WHERE server_id = ?1 AND game_channels = ?2",
        (guild_id, as_stored(old), as_stored(new)),
    )


async def chosen_languages(database: Database) -> dict[int, str]:
    rows = await database.fetch(
        "SELECT server_id, language FROM servers WHERE language IS NOT NULL"
    )
    return {row["server_id"]: row["language"] for row in rows}


async def has_other_locale(database: Database, guild_id: int, locale: str) -> bool:
    which = "server_id = ?1 AND locale <> ?2"
    return bool(await database.fetch(f"SELECT 1 FROM servers WHERE {which}", guild_id, locale))


def create(guild_id: int, locale: str, reported_day: int) -> Statement:
    return Statement(
        """INSERT INTO servers (server_id, locale, reported_day, role_day) VALUES (?1, ?2, ?3, ?3)
           ON CONFLICT (server_id) DO UPDATE SET locale = excluded.locale""",
        (guild_id, locale, reported_day),
    )


def change(guild_id: int, **columns: object) -> Statement:
    changes = ", ".join(f"{column} = ?{place}" for place, column in enumerate(columns, start=2))
    return Statement(
        f"UPDATE servers SET {changes} WHERE server_id = ?1", (guild_id, *columns.values())
    )


def note_post(settings: GuildSettings, fault: Fault | None, counts: bool) -> Statement:
    """It is not held against a channel that has been chosen since."""
    return Statement(
        """UPDATE servers SET post_fault = ?3, refusals = (refusals + ?5) * ?4
           WHERE server_id = ?1 AND channel_id = ?2""",
        (settings.id, settings.channel_id, fault, int(fault is not None), int(counts)),
    )


def note_record(guild_id: int, reached: int) -> Statement:
    """It does not turn these posts on again."""
    return Statement(
        "UPDATE servers SET records_after = ?2 WHERE server_id = ?1 AND records_after < ?2",
        (guild_id, reached),
    )


def note_role(guild_id: int, given: Award | None) -> Statement:
    return change(
        guild_id,
        given_role_id=given and given.role_id,
        champion_player_id=given and given.player_id,
        champion_week=given and given.week,
        champion_hold=given.hold if given else Hold.GIVEN,
        role_fault=None,
    )


async def unreturned(database: Database, guild_id: int) -> list[Unreturned]:
    rows = await database.fetch(
        "SELECT player_id, role_id FROM unreturned_roles WHERE server_id = ?1", guild_id
    )
    return [Unreturned(*row) for row in rows]


def add_unreturned(guild_id: int) -> Statement:
    """The role that was last given, unless its holder has erased their data."""
    return Statement(
        """INSERT INTO unreturned_roles (server_id, player_id, role_id)
           SELECT server_id, champion_player_id, given_role_id FROM servers WHERE server_id = ?1
               AND EXISTS (SELECT 1 FROM games WHERE player_id = champion_player_id)
           ON CONFLICT DO NOTHING""",
        (guild_id,),
    )


def remove_unreturned(guild_id: int, player_id: int, role_id: int) -> Statement:
    return Statement(
        "DELETE FROM unreturned_roles WHERE server_id = ?1 AND player_id = ?2 AND role_id = ?3",
        (guild_id, player_id, role_id),
    )


def forget_erased_champion(guild_id: int) -> Statement:
    """For a role that cannot be taken back. Someone whom a manager removed still has games."""
    return Statement(
        """UPDATE servers SET champion_player_id = NULL WHERE server_id = ?1 AND NOT EXISTS
               (SELECT 1 FROM games WHERE player_id = champion_player_id)""",
        (guild_id,),
    )


def _queue(kind: str, which: str, *arguments: int, if_queued: str = "NOTHING") -> Statement:
    return Statement(
        f"""INSERT INTO announcements (kind, subject, due_at)
            SELECT '{kind}', server_id, 0 FROM servers WHERE {which}
            ON CONFLICT (kind, subject) DO {if_queued}""",
        arguments,
    )


def _queue_champions(which: str, argument: int) -> Statement:
    """A delivery under way has read too early for this change, so it loses its claim."""
    return _queue(CHAMPION, which, argument, if_queued="UPDATE SET claimed_until = 0")


async def queue_mornings(database: Database, now: int) -> None:
    """For each server whose hour has come, and that has not had the results of the day before."""
    # The first condition follows from the second, and is for the index.
    which = f"reported_day < ?1 AND (reported_day + 2) * {DAY} + post_hour * {HOUR} <= ?2"
    when = (now // DAY - 1, now)
    if await database.scan(f"SELECT 1 FROM servers WHERE {which} LIMIT 1", *when):
        await database.commit(_queue(MORNING, which, *when))


async def queue_role_updates(database: Database, day: int) -> None:
    """For each server whose role has not been seen to since this day ended."""
    if await database.scan("SELECT 1 FROM servers WHERE role_day < ?1 LIMIT 1", day):
        await database.commit(
            Statement("UPDATE servers SET role_day = ?1 WHERE role_day < ?1", (day,)),
            _queue_champions(f"role_day = ?1 AND {_HAS_ROLE}", day),
        )


def queue_role_update(guild_id: int) -> Statement:
    """For a transaction that may change who should hold the server's role."""
    return _queue_champions(f"server_id = ?1 AND {_HAS_ROLE}", guild_id)


def queue_role_removal(player_id: int) -> Statement:
    """For an erase. The player's id goes once their roles have been taken back."""
    return _queue_champions("champion_player_id = ?1", player_id)
