"""Leaderboards: each player's best on each ladder of each server."""

from collections.abc import Sequence
from functools import cache

from bot.db.batches import drain
from bot.db.database import Database, Statement
from bot.game.models import Ranking, Score, Standing
from bot.game.removals import EVERYONE, may_rank

_KEYS = {"scores": "player_id, server_id, ladder", "members": "player_id, server_id"}
# PostgreSQL cannot tell the type of an argument that is selected.
WHO = "CAST(?1 AS BIGINT), CAST(?2 AS BIGINT)"


def save_name(player_id: int, guild_id: int, name: str) -> Statement:
    return Statement(
        """INSERT INTO members (player_id, server_id, name) VALUES (?1, ?2, ?3)
           ON CONFLICT (player_id, server_id) DO UPDATE SET name = excluded.name
           WHERE members.name <> excluded.name""",
        (player_id, guild_id, name),
        players=[player_id],
    )


def rename(player_id: int, guild_id: int, name: str) -> Statement:
    """Adds nobody, so it cannot bring back someone who has just been removed or erased."""
    return Statement(
        "UPDATE members SET name = ?3 WHERE player_id = ?1 AND server_id = ?2",
        (player_id, guild_id, name),
    )


@cache
def _offer_sql(ladders: int) -> str:
    rows = ", ".join(f"(?{7 + ladder})" for ladder in range(ladders))
    return f"""INSERT INTO scores (player_id, server_id, ladder, score, tile, reached)
               SELECT {WHO}, column1, ?3, ?4, ?5 FROM (VALUES {rows}) AS ladders
               WHERE {may_rank("?6")}
               ON CONFLICT (player_id, server_id, ladder) DO UPDATE
               SET score = excluded.score, tile = excluded.tile, reached = excluded.reached
               WHERE excluded.score > scores.score"""


def offer(
    player_id: int,
    guild_id: int,
    ladders: Sequence[str],
    score: int,
    tile: int,
    reached: int,
    *,
    first_click_id: int | None = None,
) -> Statement:
    """Put a score on each of the ladders where it beats the player's best, if its game may rank."""
    return Statement(
        _offer_sql(len(ladders)),
        (player_id, guild_id, score, tile, reached, first_click_id or reached, *ladders),
        players=[player_id],
    )


def follow(
    player_id: int, guild_id: int | None, ladder: str, score: int, tile: int, reached: int
) -> Statement:
    """Raise the score in each other server that has it. It adds none, so a removal holds."""
    return Statement(
        """UPDATE scores SET score = ?4, tile = ?5, reached = ?6
           WHERE player_id = ?1 AND ladder = ?3 AND score < ?4 AND server_id IN
               (SELECT server_id FROM members WHERE player_id = ?1 AND server_id <> ?2)""",
        (player_id, guild_id or 0, ladder, score, tile, reached),
    )


async def occupied(database: Database, guild_id: int, ladders: Sequence[str]) -> set[str]:
    """Those of the ladders that have someone on them."""
    listed = ", ".join(f"(?{2 + ladder})" for ladder in range(len(ladders)))
    rows = await database.scan(
        f"""SELECT column1 FROM (VALUES {listed}) AS ladders
            WHERE EXISTS (SELECT 1 FROM scores WHERE server_id = ?1 AND ladder = column1)""",
        guild_id,
        *ladders,
    )
    return {ladder for (ladder,) in rows}


async def held(database: Database, guild_id: int, player_id: int) -> list[Score]:
    """A player's scores in a server: their best first, and the dated ones last."""
    rows = await database.scan(
        """SELECT ladder, score, reached FROM scores WHERE player_id = ?1 AND server_id = ?2
           ORDER BY ladder <> 'best', ladder LIKE '%:%', reached DESC, ladder""",
        player_id,
        guild_id,
    )
    return [Score(*row) for row in rows]


async def page(
    database: Database, guild_id: int, ladder: str, skip: int, count: int
) -> list[Standing]:
    # Names are joined after the skipping, which then reads nothing but the index.
    rows = await database.scan(
        """SELECT player_id, name, score, tile
           FROM (SELECT player_id, server_id, ladder FROM scores
                 WHERE server_id = ?1 AND ladder = ?2
                 ORDER BY score DESC, reached, player_id LIMIT ?3 OFFSET ?4) AS listed
           JOIN scores USING (player_id, server_id, ladder)
           JOIN members USING (player_id, server_id)
           ORDER BY score DESC, reached, player_id""",
        guild_id,
        ladder,
        count,
        skip,
    )
    return [Standing(place, *row) for place, row in enumerate(rows, start=skip + 1)]


async def standing(
    database: Database, guild_id: int, ladder: str, player_id: int
) -> Standing | None:
    rows = await database.scan(
        """SELECT 1 + (SELECT COUNT(*) FROM scores
                       WHERE server_id = ?1 AND ladder = ?2 AND score > mine.score)
                    + (SELECT COUNT(*) FROM scores
                       WHERE server_id = ?1 AND ladder = ?2 AND score = mine.score
                           AND (reached, player_id) < (mine.reached, mine.player_id)),
                  player_id, name, score, tile
           FROM scores AS mine JOIN members USING (player_id, server_id)
           WHERE server_id = ?1 AND ladder = ?2 AND player_id = ?3""",
        guild_id,
        ladder,
        player_id,
    )
    return Standing(*rows[0]) if rows else None


def remove(guild_id: int, player_id: int) -> list[Statement]:
    return [
        Statement(
            f"DELETE FROM {table} WHERE server_id = ?1 AND player_id = ?2", (guild_id, player_id)
        )
        for table in _KEYS
    ]


async def drain_server(database: Database, guild_id: int) -> None:
    for table, key in _KEYS.items():
        await drain(database, table, key, "server_id = ?1", guild_id)


async def drain_reset(database: Database, guild_id: int) -> None:
    """It stops if another process completes the reset, since new scores may then arrive."""
    which = f"""server_id = ?1 AND EXISTS (SELECT 1 FROM removals
        WHERE server_id = ?1 AND player_id = {EVERYONE} AND clearing = 1)"""
    for table, key in _KEYS.items():
        await drain(database, table, key, which, guild_id)


async def ranking(database: Database, guild_id: int, ladder: str, count: int) -> Ranking:
    ((players,),) = await database.scan(
        "SELECT COUNT(*) FROM scores WHERE server_id = ?1 AND ladder = ?2", guild_id, ladder
    )
    return Ranking(await page(database, guild_id, ladder, 0, count), players)


async def winner(database: Database, guild_id: int, ladder: str) -> Standing | None:
    return next(iter(await page(database, guild_id, ladder, 0, 1)), None)
