"""The game behind a score, and the games that may be copies of it."""

from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.db.database import Database
from bot.game import store as games
from bot.game.errors import UnreadableGame
from bot.game.models import SavedGame, Score
from bot.game.modes import Mode

# A daily can have thousands of games, and others' moves are played between the batches.
_READ_AT_ONCE = 200


class ScoredGame(NamedTuple):
    saved: SavedGame
    begun_at: int


class OtherGame(NamedTuple):
    saved: SavedGame
    # Its player's, if they are ranked in the server.
    name: str | None


async def scored_game(
    database: Database, player_id: int, modes: Sequence[Mode], score: Score
) -> ScoredGame | None:
    """A slot has one game at a time, so it is the last one begun by the click that scored."""
    listed = ", ".join(f"?{4 + mode}" for mode in range(len(modes)))
    rows = await database.scan(
        f"""SELECT * FROM games
            WHERE player_id = ?1 AND mode IN ({listed}) AND scope = ?2
                AND moves + undos > 0 AND COALESCE(first_click_id, id) <= ?3
            ORDER BY id DESC LIMIT 1""",
        *(player_id, score.scope, score.reached, *modes),
    )
    if not rows:
        return None
    return ScoredGame(games.from_row(rows[0]), rows[0]["first_clicked_at"] or rows[0]["started_at"])


async def other_games(
    database: Database, saved: SavedGame, guild_id: int
) -> AsyncIterator[OtherGame]:
    """Other players' games in the same challenge."""
    after = 0
    while rows := await database.scan(
        """SELECT games.*, name FROM games
           LEFT JOIN members ON members.player_id = games.player_id AND server_id = ?4
           WHERE mode = ?1 AND games.player_id <> ?2 AND scope = ?3 AND closes_at IS NOT NULL
               AND id > ?5
           ORDER BY id LIMIT ?6""",
        *(*saved.slot, guild_id, after, _READ_AT_ONCE),
    ):
        after = rows[-1]["id"]
        for row in rows:
            with suppress(UnreadableGame):
                yield OtherGame(games.from_row(row), row["name"])
