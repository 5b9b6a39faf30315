"""Leaderboards: each player's best on each ladder of each server."""

from collections.abc import Sequence
from functools import cache

from bot.records import Ladder, Standing
from bot.store.database import Database, Statement


def save_name(player_id: int, server_id: int, name: str) -> Statement:
    return Statement(
        """INSERT INTO members (player_id, server_id, name) VALUES (?1, ?2, ?3)
           ON CONFLICT (player_id, server_id) DO UPDATE SET name = excluded.name
           WHERE members.name <> excluded.name""",
        (player_id, server_id, name),
    )


@cache
def _offer_sql(ladders: int) -> str:
    rows = ", ".join(f"(?1, ?2, ?{6 + ladder}, ?3, ?4, ?5)" for ladder in range(ladders))
    return f"""INSERT INTO scores (player_id, server_id, ladder, score, tile, reached) VALUES {rows}
               ON CONFLICT (player_id, server_id, ladder) DO UPDATE
               SET score = excluded.score, tile = excluded.tile, reached = excluded.reached
               WHERE excluded.score > scores.score"""


def offer(
    player_id: int, server_id: int, ladders: Sequence[str], score: int, tile: int, reached: int
) -> Statement:
    """Put a score on each of the ladders where it beats the player's best."""
    return Statement(
        _offer_sql(len(ladders)), (player_id, server_id, score, tile, reached, *ladders)
    )


def add_duel_win(player_id: int, server_id: int, reached: int) -> Statement:
    return Statement(
        """INSERT INTO scores (player_id, server_id, ladder, score, tile, reached)
           VALUES (?1, ?2, ?3, 1, 0, ?4)
           ON CONFLICT (player_id, server_id, ladder) DO UPDATE
           SET score = scores.score + 1, reached = excluded.reached""",
        (player_id, server_id, Ladder.DUELS, reached),
    )


async def page(
    database: Database, server_id: int, ladder: str, skip: int, count: int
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
        server_id,
        ladder,
        count,
        skip,
    )
    return [Standing(place, *row) for place, row in enumerate(rows, start=skip + 1)]


async def standing(
    database: Database, server_id: int, ladder: str, player_id: int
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
        server_id,
        ladder,
        player_id,
    )
    return Standing(*rows[0]) if rows else None


def remove(server_id: int, player_id: int) -> list[Statement]:
    return [
        Statement(
            f"DELETE FROM {table} WHERE server_id = ?1 AND player_id = ?2", (server_id, player_id)
        )
        for table in ("scores", "members")
    ]


def reset(server_id: int) -> list[Statement]:
    return [
        Statement(f"DELETE FROM {table} WHERE server_id = ?1", (server_id,))
        for table in ("scores", "members")
    ]
