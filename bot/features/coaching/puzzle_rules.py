"""A position just before a mistake, as the coach finds it and the store keeps it."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.coach.grade import HOPELESS, NOTICEABLE
from bot.coach.reasons import prove
from bot.coach.search import weigh_moves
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
    def cells(self) -> str:
        return self.board.ranks.hex()

    @property
    def best(self) -> Direction:
        return max(self.worths, key=self.worths.__getitem__)

    def share_lost(self, move: Direction) -> float:
        return 1 - self.worths[move] / self.worths[self.best]


_FEWEST_CHOICES = 3
_CLEAR_LEAD = 1.05


def accepts(puzzle: Puzzle, move: Direction) -> bool:
    """Whether the move is as good as the best, so far as the network can tell."""
    return puzzle.share_lost(move) < NOTICEABLE


def _clear_best(board: Board, depth: int) -> Direction | None:
    worths = weigh_moves(board, depth)
    best, second, *_ = sorted(worths, key=worths.__getitem__, reverse=True)
    return best if worths[best] >= max(HOPELESS, _CLEAR_LEAD * worths[second]) else None


def is_fair(board: Board, played: Direction) -> bool:
    """Whether there was a real choice, a clear best at both depths, and a reason to give."""
    if len(list(board.legal_moves())) < _FEWEST_CHOICES:
        return False
    best = _clear_best(board, 2)
    if best is None or best is played or not prove(board, played, best):
        return False
    return _clear_best(board, 3) is best


class PlayerPuzzle(NamedTuple):
    """A puzzle, and how its player stands with it."""

    puzzle: Puzzle
    # Otherwise it is from a game that the bot played.
    is_own: bool
    # It has been missed, and will be dealt until it is solved.
    is_owed: bool
    is_solved: bool
