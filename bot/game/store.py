"""Games and their moves."""

from dataclasses import dataclass, replace

from bot.db.database import Database, Row, Statement
from bot.engine.board import Direction
from bot.engine.game import UNDO_LIMIT, Recording
from bot.game import codec, preferences
from bot.game.errors import UnreadableGame
from bot.game.models import Actor, GameSlot, Mover, Preferences, SavedGame
from bot.game.modes import Mode
from bot.game.removals import RankStatus, rank_status_columns, rank_status_of

# Moves leave a game's row in runs of this many, so the row stays small however long the game.
RUN_OF_MOVES = 100

_LOAD = f"""SELECT id, state, record, closes_at, revision, peak, top_tile, undos, hints, hint,
        message_id, click_id, clicked_at, mover_player_id, mover_name, mover_server_id,
        mode, player_id, scope, live, theme, style, private, duels, language, watchers,
        started_at, replaced_at, studied, first_click_id, first_clicked_at,
        {rank_status_columns("?4", "?5")}
    FROM games LEFT JOIN preferences USING (player_id)
    WHERE mode = ?1 AND player_id = ?2 AND scope = ?3 AND live = 1"""


def from_row(row: Row) -> SavedGame:
    slot = GameSlot(Mode(row["mode"]), row["player_id"], row["scope"])
    try:
        game = codec.decode(row["state"])
        hint = row["hint"] and Direction(row["hint"])
    except ValueError:
        raise UnreadableGame(row["id"], slot) from None
    mover_id = row["mover_player_id"]
    return SavedGame(
        row["id"],
        slot,
        game,
        record=row["record"],
        closes_at=row["closes_at"],
        started_at=row["started_at"],
        replaced_at=row["replaced_at"],
        live=bool(row["live"]),
        revision=row["revision"],
        peak=row["peak"],
        top_tile=row["top_tile"],
        undos=row["undos"],
        hints=row["hints"],
        hint=hint,
        is_studied=bool(row["studied"]),
        message_id=row["message_id"],
        click_id=row["click_id"],
        clicked_at=row["clicked_at"],
        mover=mover_id and Mover(mover_id, row["mover_name"], row["mover_server_id"]),
    )


@dataclass(slots=True)
class LoadedGame:
    """The game being played at a slot, and how its player likes it shown."""

    saved: SavedGame
    preferences: Preferences
    rank_status: RankStatus


async def load(database: Database, slot: GameSlot, actor: Actor | None = None) -> LoadedGame | None:
    visitor = (actor.player_id, actor.guild_id) if actor else (None, None)
    rows = await database.fetch(_LOAD, *slot, *visitor)
    if not rows:
        return None
    row = rows[0]
    return LoadedGame(from_row(row), preferences.from_row(row), rank_status_of(row))


async def of_player(database: Database, player_id: int, game_id: int) -> SavedGame | None:
    rows = await database.fetch(
        "SELECT * FROM games WHERE id = ?1 AND player_id = ?2", game_id, player_id
    )
    return from_row(rows[0]) if rows else None


async def recording(database: Database, saved: SavedGame) -> Recording:
    game = saved.game
    archived = game.moves - len(game.recent)
    rows = await database.scan(
        "SELECT letters FROM moves WHERE game_id = ?1 AND first_move < ?2 ORDER BY first_move",
        saved.id,
        archived,
    )
    letters = "".join(str(run) for (run,) in rows)
    if len(letters) != archived or not set(letters) <= set(Direction):
        raise UnreadableGame(saved.id, saved.slot)
    return Recording(game.seed, game.start, letters + game.recent, game.rules)


async def record(database: Database, slot: GameSlot, size: int) -> int:
    ((best,),) = await database.fetch(
        """SELECT MAX(peak) FROM games
           WHERE mode = ?1 AND player_id = ?2 AND scope = ?3 AND size = ?4""",
        *slot,
        size,
    )
    return int(best or 0)


def insert(saved: SavedGame, now: int) -> Statement:
    """Insert a new game. Conflicts if the slot is taken."""
    board = saved.game.board
    return Statement(
        """INSERT INTO games (id, mode, player_id, scope, size, record, started_at, closes_at,
               top_tile, state, rules, message_id, click_id, clicked_at,
               live, revision, score, moves, is_over, peak, undos, hints)
           VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14,
               1, 0, 0, 0, 0, 0, 0, 0)
           ON CONFLICT DO NOTHING""",
        (
            *(saved.id, *saved.slot, board.size, saved.record, now, saved.closes_at),
            *(board.largest_tile, codec.encode(saved.game), saved.game.rules),
            *(saved.message_id, saved.click_id, saved.clicked_at),
        ),
        guard=True,
        players=[saved.slot.player_id],
    )


def update(saved: SavedGame) -> list[Statement]:
    """Save a game. Conflicts if it has been saved since it was loaded."""
    game = saved.game
    archive = []
    if len(game.recent) >= UNDO_LIMIT + RUN_OF_MOVES:
        archive.append(
            Statement(
                "INSERT INTO moves (game_id, first_move, letters) VALUES (?1, ?2, ?3)",
                (saved.id, game.moves - len(game.recent), game.recent[:-UNDO_LIMIT]),
            )
        )
        game = replace(game, recent=game.recent[-UNDO_LIMIT:])
    save = Statement(
        """UPDATE games SET revision = revision + 1, state = ?3, score = ?4, moves = ?5,
               is_over = ?6, peak = ?7, top_tile = ?8, undos = ?9, hints = ?10, hint = ?11,
               message_id = ?12, click_id = ?13, clicked_at = ?14,
               mover_player_id = ?15, mover_name = ?16, mover_server_id = ?17,
               points = ?18, studied = 0, first_click_id = COALESCE(first_click_id, ?13),
               first_clicked_at =
                   CASE WHEN first_click_id IS NULL THEN ?14 ELSE first_clicked_at END
           WHERE id = ?1 AND revision = ?2""",
        (
            *(saved.id, saved.revision, codec.encode(game), game.score, game.moves),
            *(int(game.is_over), saved.peak, saved.top_tile, saved.undos, saved.hints, saved.hint),
            *(saved.message_id, saved.click_id, saved.clicked_at),
            *(saved.mover or (None, None, None)),
            game.points,
        ),
        guard=True,
        players=[saved.mover.player_id] if saved.mover else (),
    )
    return [save, *archive]


def retire(saved: SavedGame, now: int) -> Statement:
    """Free a game's slot. The game is kept, unless nothing ever happened in it."""
    which = (saved.id, saved.revision)
    if saved.is_untouched:
        return Statement("DELETE FROM games WHERE id = ?1 AND revision = ?2", which, guard=True)
    return Statement(
        """UPDATE games SET live = 0, revision = revision + 1, state = ?3, replaced_at = ?4,
               mover_player_id = NULL, mover_name = NULL, mover_server_id = NULL
           WHERE id = ?1 AND revision = ?2""",
        (*which, codec.encode(saved.game.without_undo()), now),
        guard=True,
    )


def set_aside(game_id: int) -> Statement:
    """Free the slot of a game that cannot be read, keeping its bytes."""
    return Statement("UPDATE games SET live = 0, damaged = 1 WHERE id = ?1", (game_id,))


def close(slot: GameSlot, now: int) -> Statement:
    return Statement(
        """UPDATE games SET closes_at = ?4, revision = revision + 1
           WHERE mode = ?1 AND player_id = ?2 AND scope = ?3 AND closes_at > ?4""",
        (*slot, now),
    )


def forget_message(slot: GameSlot, message_id: int) -> Statement:
    return Statement(
        """UPDATE games SET message_id = NULL
           WHERE mode = ?1 AND player_id = ?2 AND scope = ?3 AND live = 1 AND message_id = ?4""",
        (*slot, message_id),
    )


def forget_mover(player_id: int, guild_id: int) -> Statement:
    return Statement(
        """UPDATE games SET mover_player_id = NULL, mover_name = NULL, mover_server_id = NULL,
               revision = revision + 1
           WHERE mover_player_id = ?1 AND mover_server_id = ?2""",
        (player_id, guild_id),
    )


def interrupt(player_id: int) -> Statement:
    """A move that is being saved just now either ends before this transaction, or conflicts."""
    return Statement(
        """UPDATE games SET revision = revision + 1
           WHERE player_id = ?1 AND live = 1 AND is_over = 0""",
        (player_id,),
    )
