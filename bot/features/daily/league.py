"""The weekly league: each player's best dailies of a week, as percentages of par.

It is read from the dailies' own scores, so a removal, a reset or an erase applies to it at once.
"""

from collections.abc import Mapping
from typing import NamedTuple

from bot.common.clock import monday_of
from bot.db.database import Database
from bot.game.ladders import Ladder
from bot.game.models import Standing
from bot.game.modes import Mode

COUNTED_DAYS = 5


class League(NamedTuple):
    listed: list[Standing]
    own: Standing | None


def week_of(day: int) -> range:
    return range(monday_of(day), monday_of(day) + 7)


def percent_of_par(points: int, par: int) -> int:
    """A half is rounded up, as in the query.

    >>> percent_of_par(613, 650), percent_of_par(1, 200)
    (94, 1)
    """
    return (200 * points + par) // (2 * par)


async def standings(
    database: Database,
    guild_id: int,
    pars: Mapping[int, int],
    today: int,
    places: range,
    player_id: int,
) -> League:
    """Over the days in `pars`. Today's counts once finished, or a player could work out par."""
    if not pars:
        return League([], None)
    days = ", ".join(f"('{Ladder.DAILY.on(day)}', {day}, {par})" for day, par in pars.items())
    rows = await database.scan(
        # CROSS, or SQLite may begin with all of the server's scores.
        f"""WITH days (name, day, par) AS (VALUES {days}),
            played AS (
                SELECT player_id, reached, (200 * score + par) / (2 * par) AS points,
                    1000000 * score / par AS unrounded,
                    ROW_NUMBER() OVER (PARTITION BY player_id
                                       ORDER BY 1000000 * score / par DESC, reached) AS best
                FROM days CROSS JOIN scores
                WHERE server_id = ?1 AND ladder = days.name AND (day < ?2 OR EXISTS (
                    SELECT 1 FROM games WHERE player_id = scores.player_id
                        AND mode = '{Mode.DAILY}' AND scope = ?2 AND is_over = 1))),
            totals AS (
                SELECT player_id, CAST(SUM(points) AS BIGINT) AS total, ROW_NUMBER() OVER (
                    ORDER BY SUM(points) DESC, SUM(unrounded) DESC, MAX(reached), player_id
                ) AS place
                FROM played WHERE best <= {COUNTED_DAYS} GROUP BY player_id)
            SELECT place, player_id, name, total, 0 FROM totals JOIN members USING (player_id)
            WHERE server_id = ?1 AND (place >= ?3 AND place < ?4 OR player_id = ?5)
            ORDER BY place""",
        *(guild_id, today, places.start, places.stop, player_id),
    )
    found = [Standing(*row) for row in rows]
    own = next((each for each in found if each.player_id == player_id), None)
    return League([each for each in found if each.place in places], own)
