"""Expectimax: the best slide, given that any new tile may follow it."""

from bot.coach.network import load_network
from bot.coach.position import SHIFTS, pack, slides
from bot.engine.board import Board, Direction

# With more empty cells than this, a third move of look-ahead costs much and changes little.
CROWDED = 6


class _Search:
    def __init__(self, depth: int) -> None:
        self._worth = load_network()
        self._known: list[dict[int, float]] = [{} for _ in range(depth)]

    def after_slide(self, position: int, moves_ahead: int) -> float:
        """The points to expect from here, averaged over the new tile."""
        known = self._known[moves_ahead]
        worth = known.get(position)
        if worth is not None:
            return worth
        if moves_ahead:
            empty = [shift for shift in SHIFTS if not position >> shift & 15]
            worth = sum(
                0.9 * self._best(position | 1 << shift, moves_ahead)
                + 0.1 * self._best(position | 2 << shift, moves_ahead)
                for shift in empty
            ) / len(empty)
        else:
            worth = self._worth(position)
        known[position] = worth
        return worth

    def _best(self, position: int, moves_ahead: int) -> float:
        best = 0.0
        for slid, points in slides(position):
            worth = points + self.after_slide(slid, moves_ahead - 1)
            if worth > best:
                best = worth
        return best


def weigh_moves(board: Board, depth: int) -> dict[Direction, float]:
    """The points that each legal move is worth from here on, looking `depth` moves ahead."""
    search = _Search(depth)
    made = {direction: board.slide(direction) for direction in Direction}
    return {
        direction: points + search.after_slide(pack(slid), depth - 1)
        for direction, (slid, points) in made.items()
        if slid != board
    }


def hint_depth(board: Board) -> int:
    return 3 if board.ranks.count(0) <= CROWDED else 2


def weigh_closely(board: Board) -> dict[Direction, float]:
    """The coach's considered opinion, as a hint gives it."""
    return weigh_moves(board, hint_depth(board))


def best_move(board: Board) -> Direction:
    worths = weigh_closely(board)
    return max(worths, key=worths.__getitem__)
