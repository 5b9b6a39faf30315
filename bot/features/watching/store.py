"""Games as watchers see them, and how many are watching."""

from collections.abc import Mapping

from bot.db.database import Database, Statement
from bot.features.watching.models import PublicGame
from bot.game import store as games


async def game(database: Database, game_id: int) -> PublicGame | None:
    """None for a mode that nobody may watch."""
    for row in await database.fetch(
        """SELECT games.*, name, is_private, private, watchers FROM games
           LEFT JOIN chat_boards USING (player_id, mode, scope)
           LEFT JOIN preferences USING (player_id) WHERE id = ?1""",
        game_id,
    ):
        saved = games.from_row(row)
        if saved.slot.mode.terms.watch:
            return PublicGame(
                game_id,
                saved.slot,
                row["name"] or "",
                saved.game.board,
                saved.game.score,
                saved.game.moves,
                saved.undos,
                saved.hints,
                has_ended=saved.game.is_over or not saved.live,
                is_open=row["is_private"] == 0 and not row["private"] and row["watchers"] != 0,
            )
    return None


def note_audiences(
    process: int, counts: Mapping[int, int], now: int, until: int
) -> list[Statement]:
    rows = ((process, subject, count, until) for subject, count in counts.items())
    return [
        Statement("DELETE FROM audiences WHERE process = ?1 OR until <= ?2", (process, now)),
        *(Statement("INSERT INTO audiences VALUES (?1, ?2, ?3, ?4)", row) for row in rows),
    ]


async def audiences(database: Database, now: int) -> dict[int, int]:
    sql = "SELECT subject, SUM(watchers) FROM audiences WHERE until > ?1 GROUP BY subject"
    return {subject: int(count) for subject, count in await database.fetch(sql, now)}
