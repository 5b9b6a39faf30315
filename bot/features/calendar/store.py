"""A server's plans, and its ping role."""

from dataclasses import replace

from bot.db.database import Database, Row, Statement
from bot.engine.rules import Rules
from bot.features.calendar.models import LOBBY_AHEAD, PingRole, Plan

# A plan as it was read: nobody has started it or taken it off the calendar since.
_UNCHANGED = "id = ?1 AND starts_at = ?2 AND is_removed = 0"


def _plan(row: Row) -> Plan:
    return replace(
        Plan(*row),
        is_weekly=bool(row["is_weekly"]),
        rules=row["rules"] and Rules(row["rules"]),
        is_removed=bool(row["is_removed"]),
    )


async def load(database: Database, plan_id: int) -> Plan | None:
    rows = await database.fetch("SELECT * FROM plans WHERE id = ?1", plan_id)
    return _plan(rows[0]) if rows else None


async def coming(database: Database, guild_id: int) -> list[Plan]:
    rows = await database.fetch(
        "SELECT * FROM plans WHERE server_id = ?1 AND is_removed = 0 ORDER BY starts_at, id",
        guild_id,
    )
    return list(map(_plan, rows))


async def due(database: Database, now: int) -> list[Plan]:
    rows = await database.scan(
        """SELECT * FROM plans
           WHERE starts_at <= ?2 AND (starts_at <= ?1 OR rules IS NOT NULL) AND is_removed = 0
           ORDER BY starts_at""",
        now,
        now + LOBBY_AHEAD,
    )
    return list(map(_plan, rows))


async def mended_guilds(database: Database) -> list[int]:
    """Those that have posts waiting for a channel, and now have one that is not known to fail."""
    rows = await database.scan(
        """SELECT DISTINCT waits_for FROM announcements JOIN servers ON server_id = waits_for
           WHERE waits_for IS NOT NULL AND channel_id IS NOT NULL AND post_fault IS NULL"""
    )
    return [guild_id for (guild_id,) in rows]


def insert(plan: Plan) -> Statement:
    when = (plan.starts_at, int(plan.is_weekly), plan.seconds)
    return Statement(
        """INSERT INTO plans (id, server_id, starts_at, is_weekly, seconds, name, rules)
           VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)""",
        (plan.id, plan.guild_id, *when, plan.name, plan.rules),
    )


def move_on(plan: Plan, starts_at: int) -> Statement:
    return Statement(
        f"UPDATE plans SET starts_at = ?3, channel_id = NULL, post_id = NULL WHERE {_UNCHANGED}",
        (plan.id, plan.starts_at, starts_at),
        guard=True,
    )


def use_up(plan: Plan) -> Statement:
    return Statement(f"DELETE FROM plans WHERE {_UNCHANGED}", (plan.id, plan.starts_at), guard=True)


def mark_removed(guild_id: int, plan_id: int) -> Statement:
    """Conflicts if it is not on that server's calendar."""
    return Statement(
        "UPDATE plans SET is_removed = 1 WHERE id = ?1 AND server_id = ?2 AND is_removed = 0",
        (plan_id, guild_id),
        guard=True,
    )


def delete(plan_id: int) -> Statement:
    return Statement("DELETE FROM plans WHERE id = ?1", (plan_id,))


def note_post(plan: Plan, channel_id: int, post_id: int) -> Statement:
    return Statement(
        "UPDATE plans SET channel_id = ?3, post_id = ?4 WHERE id = ?1 AND starts_at = ?2",
        (plan.id, plan.starts_at, channel_id, post_id),
    )


async def ping_role(database: Database, guild_id: int) -> PingRole | None:
    sql = "SELECT role_id, is_on FROM ping_roles WHERE server_id = ?1"
    rows = await database.fetch(sql, guild_id)
    return PingRole(rows[0]["role_id"], bool(rows[0]["is_on"])) if rows else None


def save_ping_role(guild_id: int, role: PingRole) -> Statement:
    return Statement(
        """INSERT INTO ping_roles (server_id, role_id, is_on) VALUES (?1, ?2, ?3)
           ON CONFLICT (server_id) DO UPDATE
           SET role_id = excluded.role_id, is_on = excluded.is_on""",
        (guild_id, role.id, int(role.is_on)),
    )


def forget_ping_role(guild_id: int, role_id: int) -> Statement:
    sql = "DELETE FROM ping_roles WHERE server_id = ?1 AND role_id = ?2"
    return Statement(sql, (guild_id, role_id))
