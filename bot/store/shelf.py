"""A player's games, as the coach looks back on them."""

from contextlib import suppress
from typing import NamedTuple

from bot.errors import UnreadableGame
from bot.records import SavedGame
from bot.store import games
from bot.store.database import Database


class PastGame(NamedTuple):
    saved: SavedGame
    started_at: int


async def one(database: Database, player_id: int, game_id: int) -> PastGame | None:
    rows = await database.fetch(
        "SELECT * FROM games WHERE id = ?1 AND player_id = ?2", game_id, player_id
    )
    return PastGame(games.from_row(rows[0]), rows[0]["started_at"]) if rows else None


async def latest(database: Database, player_id: int, sizes: range, count: int) -> list[PastGame]:
    """Those with a move in them that can still be read, newest first."""
    rows = await database.scan(
        """SELECT * FROM games WHERE id IN
               (SELECT id FROM games
                WHERE player_id = ?1 AND moves > 0 AND damaged = 0 AND size BETWEEN ?2 AND ?3
                ORDER BY id DESC LIMIT ?4)
           ORDER BY id DESC""",
        player_id,
        sizes[0],
        sizes[-1],
        count,
    )
    found = []
    for row in rows:
        with suppress(UnreadableGame):
            found.append(PastGame(games.from_row(row), row["started_at"]))
    return found
