"""Everything that is stored about one player."""

from collections.abc import AsyncIterator, Collection, Sequence

from bot.db.batches import DELETED_AT_ONCE, drain
from bot.db.database import Database, Row, Statement
from bot.game import guild_store
from bot.game.removals import BANNED
from bot.game.store import RUN_OF_MOVES

# Those that grow for as long as someone plays, with the rest of their keys.
_GROWING = {
    "scores": "server_id, ladder",
    "shares": "day, channel_id",
    "studies": "game_id",
    "puzzles": "board",
    "chat_boards": "mode, scope",
}
_KEYS = {
    "games": "mode, scope, id",
    **_GROWING,
    "members": "server_id",
    "preferences": "player_id",
    "racers": "race_id",
    "sittings": "id",
    "browsers": "id",
    "used_servers": "server_id",
    "post_requests": "id",
    "previews": "id",
    "unreturned_roles": "server_id, role_id",
}
OWNED_TABLES = tuple(_KEYS)
_PAGE = 200
DUEL_SIDES = ("challenger", "opponent")
_MENTIONS = {
    "removals": f"""SELECT server_id, CASE WHEN ranks_from = {BANNED} THEN 1 ELSE 0 END AS banned,
        NULLIF(ranks_from, {BANNED}) AS ranks_from FROM removals WHERE player_id = ?1""",
    "champion_roles": """SELECT server_id, given_role_id AS role_id, champion_week AS week,
        champion_hold AS hold FROM servers WHERE champion_player_id = ?1""",
    "races": """SELECT id, server_id, channel_id, card_id AS message_id, rules, state, opens_at,
        ends_at FROM races WHERE id IN (SELECT race_id FROM racers WHERE player_id = ?1)""",
}


async def owned_rows(database: Database, table: str, player_id: int) -> AsyncIterator[Row]:
    """Read a page at a time, as there can be any number."""
    key = _KEYS[table]
    names = key.split(", ")
    select, order = f"SELECT * FROM {table} WHERE player_id = ?1", f"ORDER BY {key} LIMIT {_PAGE}"
    after = f"AND ({key}) > ({', '.join(f'?{2 + n}' for n in range(len(names)))})"
    rows = await database.scan(f"{select} {order}", player_id)
    while rows:
        for row in rows:
            yield row
        last = (rows[-1][name] for name in names)
        rows = await database.scan(f"{select} {after} {order}", player_id, *last)


async def everyone(database: Database, tables: Collection[str]) -> list[int]:
    """Every player who is named in one of the tables."""
    columns = [
        *((table, "player_id") for table in (*OWNED_TABLES, "removals")),
        *(("duels", f"{side}_player_id") for side in DUEL_SIDES),
        ("games", "mover_player_id"),
        ("servers", "champion_player_id"),
    ]
    selects = (f"SELECT {column} FROM {table}" for table, column in columns if table in tables)
    return [player_id for (player_id,) in await database.scan(" UNION ".join(selects)) if player_id]


async def servers_records(database: Database, player_id: int) -> dict[str, list[Row]]:
    """What servers keep about the player."""
    return {name: list(await database.scan(sql, player_id)) for name, sql in _MENTIONS.items()}


async def last_coop_moves(database: Database, player_id: int) -> list[Row]:
    rows = await database.scan(
        """SELECT scope AS channel_id, mover_server_id AS server_id, mover_name AS name
           FROM games WHERE mover_player_id = ?1""",
        player_id,
    )
    return list(rows)


def _delete_games(player_id: int, last_id: int = 2**63 - 1) -> list[Statement]:
    which = "player_id = ?1 AND id <= ?2"
    statements = [
        # First, so that a move being saved just now either finishes before the rest or conflicts.
        f"UPDATE games SET revision = revision + 1 WHERE {which} AND live = 1",
        f"DELETE FROM moves WHERE game_id IN (SELECT id FROM games WHERE {which})",
        f"DELETE FROM games WHERE {which}",
    ]
    return [Statement(sql, (player_id, last_id)) for sql in statements]


async def thin_out(database: Database, player_id: int) -> None:
    """Delete the bulk of a long record in short transactions, so that `erase` is one too."""
    rows = 0
    for game_id, moves in await database.scan(
        "SELECT id, moves FROM games WHERE player_id = ?1 ORDER BY id", player_id
    ):
        rows += 1 + moves // RUN_OF_MOVES
        if rows >= DELETED_AT_ONCE:
            await database.commit(*_delete_games(player_id, game_id))
            rows = 0
    for table, key in _GROWING.items():
        await drain(database, table, f"player_id, {key}", "player_id = ?1", player_id)


def erase(player_id: int, tables: Sequence[str]) -> list[Statement]:
    """Delete what is the player's alone, and take them out of what they share with others.

    `tables` are the database's own, of which a restored backup may have fewer.
    """
    # So that an open duel's card is written again, without their name.
    cards = """UPDATE duels SET card_state = '' WHERE state = 'playing' AND card_id IS NOT NULL
        AND (challenger_player_id = ?1 OR opponent_player_id = ?1)"""
    # One whose card is still being edited goes when that is done.
    lone_races = """DELETE FROM races WHERE card_token IS NULL
        AND id IN (SELECT race_id FROM racers WHERE player_id = ?1)
        AND NOT EXISTS (SELECT 1 FROM racers WHERE race_id = races.id AND player_id <> ?1)"""
    statements = [
        *([lone_races] if "races" in tables else []),
        *([cards] if "shares" in tables else []),
        """UPDATE games SET mover_player_id = NULL, mover_name = NULL, mover_server_id = NULL,
               revision = revision + 1
           WHERE mover_player_id = ?1""",
        *(
            f"""UPDATE duels SET {side}_player_id = NULL, {side}_name = '',
                    state = CASE WHEN state = 'offered' THEN 'dropped' ELSE state END
                WHERE {side}_player_id = ?1"""
            for side in DUEL_SIDES
        ),
        *(f"DELETE FROM {table} WHERE player_id = ?1" for table in OWNED_TABLES if table in tables),
    ]
    if "removals" in tables:
        # A ban stays, or else erasing would lift it.
        statements.append(f"DELETE FROM removals WHERE player_id = ?1 AND ranks_from <> {BANNED}")
    return [
        *_delete_games(player_id),
        *(Statement(sql, (player_id,)) for sql in statements),
        *([guild_store.queue_role_removal(player_id)] if "servers" in tables else []),
    ]
