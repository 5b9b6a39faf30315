"""What a server's rankings came to, for its posts."""

from dataclasses import dataclass

from bot.ladders import Ladder
from bot.records import Standing
from bot.store import scores
from bot.store.database import Database


@dataclass(frozen=True)
class Ranking:
    top: list[Standing]
    players: int
    # Whether it is empty because a manager has removed its scores. Known only of an event.
    was_emptied: bool = False


async def ranking(database: Database, server_id: int, ladder: str, count: int) -> Ranking:
    ((players,),) = await database.scan(
        "SELECT COUNT(*) FROM scores WHERE server_id = ?1 AND ladder = ?2", server_id, ladder
    )
    return Ranking(await scores.page(database, server_id, ladder, 0, count), players)


async def winner(database: Database, server_id: int, ladder: str) -> Standing | None:
    return next(iter(await scores.page(database, server_id, ladder, 0, 1)), None)


async def last_daily(database: Database, server_id: int, after: int, until: int) -> int | None:
    """The latest of these days on which anyone played the daily here."""
    ((ladder,),) = await database.scan(
        "SELECT MAX(ladder) FROM scores WHERE server_id = ?1 AND ladder > ?2 AND ladder <= ?3",
        server_id,
        Ladder.DAILY.on(after),
        Ladder.DAILY.on(until),
    )
    return int(ladder.partition(":")[2]) if ladder else None


async def streak(database: Database, server_id: int, day: int) -> int:
    """On how many days in a row, up to this one on which it was, the daily was played here."""
    ((days,),) = await database.scan(
        """WITH RECURSIVE run (day) AS (
               SELECT CAST(?2 AS BIGINT)
               UNION ALL
               SELECT day - 1 FROM run WHERE EXISTS
                   (SELECT 1 FROM scores WHERE server_id = ?1 AND ladder = 'daily:' || (day - 1)))
           SELECT COUNT(*) FROM run""",
        server_id,
        day,
    )
    return int(days)
