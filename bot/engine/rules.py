"""What a game is played for. A game records its rules, and keeps them for ever."""

from enum import StrEnum
from functools import cached_property

from bot.engine.board import Board


class Rules(StrEnum):
    """The values are stored: never change one, nor how it scores.

    >>> Rules.CLEAR_BOARD.points_for(Board.from_rows([[2, 0, 0], [0, 0, 0], [0, 4, 8]]))
    6
    """

    # The ordinary score is all that counts.
    CLASSIC = "classic"
    # After each move, every empty cell scores a point.
    CLEAR_BOARD = "clear-board"
    # A race's: the game ends when that tile is made.
    TO_256 = "to-256"
    TO_512 = "to-512"
    TO_1024 = "to-1024"
    TO_2048 = "to-2048"

    @property
    def has_points(self) -> bool:
        """Whether a game is ranked by points, which are kept beside the ordinary score."""
        return self is Rules.CLEAR_BOARD

    @cached_property
    def goal(self) -> int | None:
        """The tile that ends the game, if one does."""
        return int(self.removeprefix("to-")) if self.startswith("to-") else None

    def is_reached(self, board: Board) -> bool:
        return self.goal is not None and board.largest_tile >= self.goal

    def points_for(self, board: Board) -> int:
        """The points of a move that leaves this board, new tile and all."""
        return board.ranks.count(0) if self.has_points else 0
