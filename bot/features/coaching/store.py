"""What the coach has found in a player's games: their accuracy, and puzzles."""

import json
from typing import NamedTuple

from bot.db.database import Database, Row, Statement
from bot.engine.board import Board, Direction
from bot.engine.game import UNDO_LIMIT
from bot.features.coaching.puzzle_rules import PlayerPuzzle, Puzzle
from bot.game.models import RANKED_HINTS, SavedGame
from bot.game.modes import Mode

_TREND = 10
_UNDO_MODES = ", ".join(f"'{mode}'" for mode in Mode if mode.terms.undo)


class Progress(NamedTuple):
    # Percentages, of the latest reviewed games, oldest first.
    accuracies: list[int]
    puzzles_solved: int


async def progress(database: Database, player_id: int) -> Progress:
    marks = await database.scan(
        """SELECT accuracy FROM studies JOIN games ON id = game_id
           WHERE studies.player_id = ?1 AND accuracy IS NOT NULL AND hints <= ?3
           ORDER BY game_id DESC LIMIT ?2""",
        player_id,
        _TREND,
        RANKED_HINTS,
    )
    ((solved,),) = await database.scan(
        "SELECT COUNT(solved_at) FROM puzzles WHERE player_id = ?1", player_id
    )
    return Progress([accuracy for (accuracy,) in reversed(marks)], solved)


def _note(saved: SavedGame, column: str, value: int | None) -> list[Statement]:
    """Conflicts if the game has changed or been erased since it was loaded."""
    study = (saved.slot.player_id, saved.id)
    ending = (saved.game.moves, saved.game.score)
    return [
        # Holds the game's row, so that an erasure comes wholly before this or wholly after.
        Statement(
            "UPDATE games SET moves = moves WHERE id = ?1 AND moves = ?2 AND score = ?3",
            (saved.id, *ending),
            guard=True,
        ),
        Statement(
            """DELETE FROM studies
               WHERE player_id = ?1 AND game_id = ?2 AND (moves <> ?3 OR score <> ?4)""",
            (*study, *ending),
        ),
        Statement(
            """INSERT INTO studies (player_id, game_id, moves, score, unsearched)
               VALUES (?1, ?2, ?3, ?4, ?3) ON CONFLICT DO NOTHING""",
            (*study, *ending),
            players=[saved.slot.player_id],
        ),
        Statement(
            f"UPDATE studies SET {column} = ?3 WHERE player_id = ?1 AND game_id = ?2",
            (*study, value),
        ),
    ]


def note_accuracy(saved: SavedGame, accuracy: int | None) -> list[Statement]:
    return _note(saved, "accuracy", accuracy)


def note_studied(game_id: int) -> Statement:
    return Statement(
        """UPDATE games SET studied = 1, revision = revision + 1
           WHERE id = ?1 AND live = 1 AND is_over = 1 AND studied = 0""",
        (game_id,),
    )


def note_search(saved: SavedGame, moves_left: int) -> list[Statement]:
    return _note(saved, "unsearched", moves_left)


async def unsearched(database: Database, player_id: int, since: int) -> dict[int, int]:
    """The moves still to search in each game from `since` on, where that is known."""
    rows = await database.scan(
        """SELECT game_id, unsearched FROM studies JOIN games ON id = game_id
           WHERE studies.player_id = ?1 AND game_id >= ?2
               AND games.moves = studies.moves AND games.score = studies.score""",
        player_id,
        since,
    )
    return {row["game_id"]: row["unsearched"] for row in rows}


def add_puzzle(player_id: int, game_id: int | None, puzzle: Puzzle) -> Statement:
    """A position that the player already has keeps its record."""
    return Statement(
        """INSERT INTO puzzles (player_id, board, game_id, score, moves, played, worths, fair)
           VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (player_id, board) DO UPDATE
           SET game_id = ?3, score = ?4, moves = ?5, played = ?6""",
        (
            *(player_id, puzzle.cells, game_id, puzzle.score, puzzle.moves),
            *(puzzle.played, json.dumps(puzzle.worths), int(puzzle.is_fair)),
        ),
        players=[player_id],
    )


def _from_row(row: Row) -> PlayerPuzzle:
    puzzle = Puzzle(
        Board(bytes.fromhex(row["board"])),
        row["score"],
        row["moves"],
        Direction(row["played"]),
        {Direction(move): worth for move, worth in json.loads(row["worths"]).items()},
        bool(row["fair"]),
    )
    is_solved = row["solved_at"] is not None
    is_owed = row["missed_at"] is not None and not is_solved
    return PlayerPuzzle(puzzle, row["game_id"] is not None, is_owed, is_solved)


async def puzzle_at(database: Database, player_id: int, cells: str) -> PlayerPuzzle | None:
    rows = await database.fetch(
        "SELECT * FROM puzzles WHERE player_id = ?1 AND board = ?2", player_id, cells
    )
    return _from_row(rows[0]) if rows else None


async def next_puzzle(database: Database, player_id: int, seen_by: int) -> PlayerPuzzle | None:
    """Of those whose answer has not been seen since then: a missed one, or the latest game's."""
    # A position that Undo can still reach would be a hint.
    rows = await database.scan(
        f"""SELECT * FROM puzzles
           WHERE player_id = ?1 AND fair = 1 AND solved_at IS NULL AND revealed_at <= ?2
               AND NOT EXISTS (SELECT 1 FROM games
                   WHERE games.id = game_id AND live = 1 AND mode IN ({_UNDO_MODES})
                       AND puzzles.moves >= games.moves - {UNDO_LIMIT})
           ORDER BY missed_at NULLS LAST, game_id DESC NULLS LAST, board LIMIT 1""",
        player_id,
        seen_by,
    )
    return _from_row(rows[0]) if rows else None


def mark_puzzle(player_id: int, cells: str, solved: bool, now: int, seen_by: int) -> Statement:
    """Changes nothing unless the puzzle is due, so only a first answer counts."""
    return Statement(
        f"""UPDATE puzzles SET {"solved_at" if solved else "missed_at"} = ?3, revealed_at = ?3
            WHERE player_id = ?1 AND board = ?2
                AND fair = 1 AND solved_at IS NULL AND revealed_at <= ?4""",
        (player_id, cells, now, seen_by),
    )


def reveal_puzzle(player_id: int, cells: str, now: int) -> Statement:
    return Statement(
        "UPDATE puzzles SET revealed_at = ?3 WHERE player_id = ?1 AND board = ?2",
        (player_id, cells, now),
    )
