"""Setting stored dates right, after a clock that ran ahead or the restore of a backup."""

from collections.abc import Collection

from bot.common.clock import DAY, WEEK
from bot.db.database import Statement
from bot.features.calendar.models import NOTICE_AHEAD, PLAN_NOTICE
from bot.features.events.models import EVENT_END
from bot.game.guild_models import CHAMPION

# More than any claim or pause between tries.
_HOUR = 3600


def mend_future(now: int) -> list[Statement]:
    """Bring back each date that is further ahead than a true clock could have set it."""
    later = now + _HOUR
    return [
        Statement(
            "UPDATE servers SET reported_day = ?1 WHERE reported_day > ?1", (now // DAY - 1,)
        ),
        Statement("UPDATE servers SET role_day = ?1 WHERE role_day > ?1", (now // DAY - 1,)),
        Statement("UPDATE installs SET idle_since = ?1 WHERE idle_since > ?2", (now, later)),
        Statement("UPDATE sittings SET ends_at = ?1 WHERE ends_at > ?2", (now + DAY, later + DAY)),
        Statement(
            "UPDATE browsers SET ends_at = ?1 + ends_at - used_at, used_at = ?1 WHERE used_at > ?2",
            (now, later),
        ),
        Statement("UPDATE used_servers SET used_at = ?1 WHERE used_at > ?2", (now, later)),
        Statement("UPDATE announcements SET claimed_until = 0 WHERE claimed_until > ?1", (later,)),
        Statement(
            f"UPDATE plans SET starts_at = ?1 + (starts_at - ?1) % {WEEK} WHERE starts_at > ?2",
            (now, later + WEEK),
        ),
        Statement(
            f"""UPDATE announcements SET due_at = COALESCE(
                    (SELECT ends_at FROM events WHERE id = subject AND kind = '{EVENT_END}'),
                    (SELECT starts_at - {NOTICE_AHEAD} FROM plans
                     WHERE id = subject AND kind = '{PLAN_NOTICE}'),
                    ?1)
                WHERE due_at > ?2 AND waits_for IS NULL""",
            (now, later),
        ),
    ]


def note_posted(until: int, tables: Collection[str]) -> list[Statement]:
    """For a restored backup: what was due by then has been posted since it was taken."""
    if "servers" not in tables:
        return []
    # The two came in one migration, which an older backup has not had.
    hour = "post_hour" if "pars" in tables else "0"
    day = f"(CAST(?1 AS BIGINT) - {hour} * {_HOUR}) / {DAY} - 1"
    return [
        Statement(f"UPDATE servers SET reported_day = {day} WHERE reported_day < {day}", (until,)),
        # Giving a role twice does no harm, and the backup does not know who holds it now.
        Statement(
            f"DELETE FROM announcements WHERE due_at <= ?1 AND kind <> '{CHAMPION}'",
            (until,),
        ),
    ]
