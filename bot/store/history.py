"""What a player's games add up to."""

from typing import NamedTuple

from bot.engine.game import WINNING_TILE
from bot.records import RANKED_HINTS
from bot.store.database import Database


class SizeTotals(NamedTuple):
    size: int
    games: int
    wins: int
    best: int
    top_tile: int
    # Those with too many hints to be a win.
    hinted: int


async def totals(database: Database, player_id: int) -> list[SizeTotals]:
    """The player's own games, by board size. Dailies and duels are not among them."""
    rows = await database.scan(
        """SELECT size, COUNT(*), COUNT(*) FILTER (WHERE top_tile >= ?2 AND hints <= ?3),
               MAX(peak), MAX(top_tile), COUNT(*) FILTER (WHERE hints > ?3)
           FROM games WHERE player_id = ?1 AND mode = 'solo' AND moves + undos > 0
           GROUP BY size ORDER BY size""",
        player_id,
        WINNING_TILE,
        RANKED_HINTS,
    )
    return [SizeTotals(*row) for row in rows]


async def recent_scores(
    database: Database, player_id: int, size: int, count: int
) -> list[tuple[int, int]]:
    """The score and largest tile of the latest games of one size, oldest first."""
    rows = await database.scan(
        """SELECT peak, top_tile FROM games
           WHERE player_id = ?1 AND mode = 'solo' AND size = ?2 AND moves + undos > 0
           ORDER BY id DESC LIMIT ?3""",
        player_id,
        size,
        count,
    )
    return [(score, tile) for score, tile in reversed(rows)]


async def daily_starts(database: Database, player_id: int) -> dict[int, int]:
    """When the player began the daily, for each day on which they made a move in it."""
    rows = await database.scan(
        "SELECT scope, started_at FROM games WHERE player_id = ?1 AND mode = 'daily' AND moves > 0",
        player_id,
    )
    return {int(day): int(started_at) for day, started_at in rows}
