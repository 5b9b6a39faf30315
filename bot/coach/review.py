"""Grading the moves of a game against the coach's."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from bot.coach.search import weigh_closely, weigh_moves
from bot.engine.board import Board, Direction

# With fewer points than this left to win, no move is to blame for what follows.
HOPELESS = 2000
# A smaller share than this is within the network's own noise.
NOTICEABLE = 0.01
SECOND_LOOKS = 40
MISTAKES_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Grade:
    """One move, and the points still to come after it, after the best move and after the worst."""

    index: int
    board: Board
    played: Direction
    better: Direction
    played_worth: float
    best_worth: float
    worst_worth: float

    @property
    def counts(self) -> bool:
        return self.best_worth >= HOPELESS

    @property
    def stake(self) -> float:
        return self.best_worth - self.worst_worth if self.counts else 0.0

    @property
    def cost(self) -> float:
        return self.best_worth - self.played_worth if self.counts else 0.0

    @property
    def share_lost(self) -> float:
        return self.cost / self.best_worth if self.counts else 0.0

    @property
    def sudden_death(self) -> float:
        """The chance that the tile after the move played ends the game."""
        slid = self.board.slide(self.played).board
        return fmean(
            0.9 * slid.with_tile(cell, 1).is_stuck + 0.1 * slid.with_tile(cell, 2).is_stuck
            for cell in slid.empty_cells
        )


@dataclass(frozen=True, slots=True)
class Review:
    # The percentage kept of the points that were at stake, or None if none were.
    # Moving at random keeps about half.
    accuracy: float | None
    # Before each move and after the last: the points to come, as a share of the game's most.
    outlook: list[float]
    mistakes: list[Grade]


def _grade(index: int, board: Board, played: Direction, worths: dict[Direction, float]) -> Grade:
    better = max(worths, key=worths.__getitem__)
    return Grade(index, board, played, better, worths[played], worths[better], min(worths.values()))


def _costliest(grades: Sequence[Grade], count: int) -> list[Grade]:
    noticeable = [grade for grade in grades if grade.share_lost >= NOTICEABLE]
    return sorted(noticeable, key=lambda grade: grade.cost, reverse=True)[:count]


def review(moves: Sequence[tuple[Board, Direction]], final: Board) -> Review:
    grades = [
        _grade(index, board, played, weigh_moves(board, 2))
        for index, (board, played) in enumerate(moves)
    ]
    # Only the suspects get the deeper search, and no move is blamed without it.
    suspects = [
        _grade(grade.index, grade.board, grade.played, weigh_closely(grade.board))
        for grade in _costliest(grades, SECOND_LOOKS)
    ]
    for grade in suspects:
        grades[grade.index] = grade
    stakes = sum(grade.stake for grade in grades)
    costs = sum(grade.cost for grade in grades)
    worths = [grade.best_worth for grade in grades]
    worths.append(max(weigh_moves(final, 2).values(), default=0.0))
    most = max(1.0, *worths)
    return Review(
        accuracy=100 * (1 - costs / stakes) if stakes else None,
        outlook=[worth / most for worth in worths],
        mistakes=_costliest(suspects, MISTAKES_SHOWN),
    )
