"""Which positions make fair puzzles, and which answers are right."""

from bot.coach.review import HOPELESS, NOTICEABLE
from bot.coach.search import weigh_moves
from bot.engine.board import Board, Direction
from bot.engine.puzzle import Puzzle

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
    """Whether there was a real choice, and both depths of search see one move clearly ahead."""
    if len(list(board.legal_moves())) < _FEWEST_CHOICES:
        return False
    best = _clear_best(board, 2)
    return best not in (None, played) and _clear_best(board, 3) is best
