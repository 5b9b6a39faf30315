"""What a game is played for. A game records its rules, and keeps them for ever."""

from enum import StrEnum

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

    @property
    def has_points(self) -> bool:
        """Whether a game is ranked by points, which are kept beside the ordinary score."""
        return self is not Rules.CLASSIC

    def points_for(self, board: Board) -> int:
        """The points of a move that leaves this board, new tile and all."""
        return board.ranks.count(0) if self.has_points else 0
