"""Everything that is stored about one player."""

from bot.store.database import Database, Row, Statement

OWNED_TABLES = (
    *("games", "scores", "members", "preferences"),
    *("sittings", "shares", "studies", "puzzles", "previews"),
)
DUEL_SIDES = ("challenger", "opponent")


async def owned_rows(database: Database, player_id: int) -> dict[str, list[Row]]:
    return {
        table: list(await database.scan(f"SELECT * FROM {table} WHERE player_id = ?1", player_id))
        for table in OWNED_TABLES
    }


async def last_coop_moves(database: Database, player_id: int) -> list[Row]:
    rows = await database.scan(
        """SELECT scope AS channel_id, mover_server_id AS server_id, mover_name AS name
           FROM games WHERE mover_player_id = ?1""",
        player_id,
    )
    return list(rows)


def erase(player_id: int) -> list[Statement]:
    """Delete what is the player's alone, and take them out of what they share with others."""
    statements = [
        # First, so that a move being saved just now either finishes before the rest or conflicts.
        "UPDATE games SET revision = revision + 1 WHERE player_id = ?1 AND live = 1",
        "DELETE FROM moves WHERE game_id IN (SELECT id FROM games WHERE player_id = ?1)",
        """UPDATE games SET mover_player_id = NULL, mover_name = NULL, mover_server_id = NULL,
               revision = revision + 1
           WHERE mover_player_id = ?1""",
        *(
            f"""UPDATE duels SET {side}_player_id = NULL, {side}_name = '',
                    state = CASE WHEN state = 'offered' THEN 'dropped' ELSE state END
                WHERE {side}_player_id = ?1"""
            for side in DUEL_SIDES
        ),
        *(f"DELETE FROM {table} WHERE player_id = ?1" for table in OWNED_TABLES),
    ]
    return [Statement(sql, (player_id,)) for sql in statements]
