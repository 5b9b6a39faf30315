"""Grading the moves of a game against the coach's."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import prod

from bot.coach.search import weigh_closely, weigh_moves
from bot.engine.board import Board, Direction

# With fewer points than this left to win, no move is to blame for what follows.
HOPELESS = 2000
# A smaller share than this is within the network's own noise.
NOTICEABLE = 0.01
SECOND_LOOKS = 40
MISTAKES_SHOWN = 3

# One bad stretch is what ends a game, so the costliest run of this many moves is half the mark.
_STRETCH = 20
# A stretch is named only if its moves gave up this share of the points to come.
_BAD_STRETCH = 0.1
# In an opening almost any move will do, and an accuracy would measure only the network's noise.
_OPENING = 100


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


@dataclass(frozen=True, slots=True)
class Stretch:
    """A run of moves that cost much, by the indexes of its first and last mistakes."""

    first: int
    last: int
    # The game ended on a stuck board, and after these moves was never worth half as much again.
    lost_the_game: bool


@dataclass(frozen=True, slots=True)
class Review:
    # A percentage, half for the whole game and half for its costliest stretch. None if no move
    # had anything at stake.
    accuracy: float | None
    # Before each move and after the last: the points to come, as a share of the game's most.
    outlook: list[float]
    # The costliest first.
    mistakes: list[Grade]
    stretch: Stretch | None
    is_too_short: bool


def _grade(index: int, board: Board, played: Direction, worths: dict[Direction, float]) -> Grade:
    better = max(worths, key=worths.__getitem__)
    return Grade(index, board, played, better, worths[played], worths[better], min(worths.values()))


def _costliest(grades: Sequence[Grade], count: int) -> list[Grade]:
    return sorted(_slips(grades), key=lambda grade: grade.cost, reverse=True)[:count]


def _cost(grades: Sequence[Grade]) -> float:
    return sum(grade.cost for grade in grades)


def _kept(grades: Sequence[Grade]) -> float:
    return 100 * (1 - _cost(grades) / sum(grade.stake for grade in grades))


def _slips(grades: Sequence[Grade]) -> list[Grade]:
    return [grade for grade in grades if grade.share_lost >= NOTICEABLE]


def _stretch_mark(run: Sequence[Grade]) -> float:
    """From 100 if the position came through whole, down to the 50 of random play.

    Not the share kept of the stakes: good moves with much at stake would hide the ruinous few.
    """
    return 50 + 50 * prod(1 - slip.share_lost for slip in _slips(run))


def _runs(counted: list[Grade]) -> list[list[Grade]]:
    """Every stretch of a game, the costliest first."""
    starts = range(max(len(counted) - _STRETCH, 0) + 1)
    return sorted((counted[start : start + _STRETCH] for start in starts), key=_cost, reverse=True)


def _stretch(runs: list[list[Grade]], worths: list[float], is_lost: bool) -> Stretch | None:
    """Where the game was lost, or failing that its costliest stretch."""
    best_from = list(accumulate(reversed(worths), max))[::-1]
    costliest = None
    for run in runs:
        slips = _slips(run)
        if slips and _cost(slips) >= _BAD_STRETCH * slips[0].best_worth:
            first, last = slips[0].index, slips[-1].index
            if is_lost and best_from[last + 1] < worths[first] / 2:
                return Stretch(first, last, lost_the_game=True)
            costliest = costliest or Stretch(first, last, lost_the_game=False)
    return costliest


def review(moves: Sequence[tuple[Board, Direction]], final: Board) -> Review:
    grades = [
        _grade(index, board, played, weigh_moves(board, 2))
        for index, (board, played) in enumerate(moves)
    ]
    # Only the suspects get the deeper search, and no move is blamed without it.
    # The last moves have little left to cost, but may be where the game was lost.
    doubted = {*_costliest(grades, SECOND_LOOKS), *_slips(grades[-SECOND_LOOKS:])}
    suspects = [
        _grade(grade.index, grade.board, grade.played, weigh_closely(grade.board))
        for grade in sorted(doubted, key=lambda grade: grade.index)
    ]
    for grade in suspects:
        grades[grade.index] = grade
    counted = [grade for grade in grades if grade.stake]
    runs = _runs(counted)
    worths = [grade.best_worth for grade in grades]
    worths.append(max(weigh_moves(final, 2).values(), default=0.0))
    most = max(1.0, *worths)
    return Review(
        accuracy=(_kept(counted) + _stretch_mark(runs[0])) / 2 if counted else None,
        outlook=[worth / most for worth in worths],
        mistakes=_costliest(suspects, MISTAKES_SHOWN),
        stretch=_stretch(runs, worths, final.is_stuck),
        is_too_short=len(counted) < (_STRETCH if final.is_stuck else _OPENING),
    )
