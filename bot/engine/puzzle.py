"""A position just before a mistake, as the coach finds it and the store keeps it."""

from dataclasses import dataclass

from bot.engine.board import Board, Direction


@dataclass(frozen=True, slots=True)
class Puzzle:
    board: Board
    # The game's score and its moves so far, and the move that came next.
    score: int
    moves: int
    played: Direction
    # The points to come after each legal move.
    worths: dict[Direction, float]
    # Any mistake can be tried again from its review, but only a fair one is dealt or counted.
    is_fair: bool

    @property
    def best(self) -> Direction:
        return max(self.worths, key=self.worths.__getitem__)

    def share_lost(self, move: Direction) -> float:
        return 1 - self.worths[move] / self.worths[self.best]
