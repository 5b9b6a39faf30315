"""Each slot's message in chat."""

from bot.common.clock import TOKEN_SECONDS
from bot.db.database import Database, Statement
from bot.features.chat_boards.models import ChatBoard
from bot.game.models import GameSlot

_AT_SLOT = "mode = ?1 AND player_id = ?2 AND scope = ?3"


async def load(database: Database, slot: GameSlot) -> ChatBoard | None:
    for row in await database.fetch(f"SELECT * FROM chat_boards WHERE {_AT_SLOT}", *slot):
        return ChatBoard(
            slot,
            row["name"],
            row["locale"],
            row["server_id"],
            row["channel_id"],
            row["message_id"],
            bool(row["is_private"]),
            bool(row["is_reachable"]),
            row["shown_at"],
            bool(row["was_clicked"]),
            row["token"],
        )
    return None


def save(board: ChatBoard) -> list[Statement]:
    """In place of an older one. Nothing is added for a player who has been erased."""
    insert = f"""INSERT INTO chat_boards (mode, player_id, scope, shown_at, name, locale, server_id,
            channel_id, message_id, is_private, is_reachable, was_clicked, token)
        SELECT CAST(?1 AS TEXT), CAST(?2 AS BIGINT), CAST(?3 AS BIGINT),
            ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13
        WHERE EXISTS (SELECT 1 FROM games WHERE {_AT_SLOT})
            OR EXISTS (SELECT 1 FROM racers WHERE player_id = ?2 AND race_id = ?3)
        ON CONFLICT DO NOTHING"""
    key = (*board.slot, board.shown_at)
    where = (board.guild_id, board.channel_id, board.message_id)
    flags = map(int, (board.is_private, board.is_reachable, board.was_clicked))
    values = (*key, board.name, board.locale, *where, *flags, board.token)
    return [
        Statement(f"DELETE FROM chat_boards WHERE {_AT_SLOT} AND shown_at <= ?4", key),
        Statement(insert, values, players=[board.slot.player_id]),
    ]


def give_up(board: ChatBoard) -> Statement:
    """The row stays, as it says whether the game is played in public."""
    return Statement(
        f"UPDATE chat_boards SET token = NULL, is_reachable = 0 "
        f"WHERE {_AT_SLOT} AND message_id = ?4",
        (*board.slot, board.message_id),
    )


async def forget_expired_tokens(database: Database, now: int) -> None:
    expired, since = "token IS NOT NULL AND shown_at <= ?1", now - TOKEN_SECONDS
    if await database.scan(f"SELECT 1 FROM chat_boards WHERE {expired} LIMIT 1", since):
        await database.commit(
            Statement(f"DELETE FROM chat_boards WHERE {expired} AND is_private = 1", (since,)),
            Statement(f"UPDATE chat_boards SET token = NULL WHERE {expired}", (since,)),
        )
