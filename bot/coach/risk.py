"""The exact chance of losing soon, over every possible new tile. It needs no network."""

from bot.coach.position import SHIFTS, pack, slides
from bot.engine.board import Board, Direction

_HORIZON = 3


def risk(board: Board, move: Direction, moves: int = _HORIZON) -> float:
    """The chance of losing within `moves` moves, if this is the first and the rest are safest."""
    slid = board.slide(move).board
    # A move fills one cell at most.
    return 0.0 if slid.ranks.count(0) > moves else _after_slide(pack(slid), moves)


def risk_percent(board: Board, move: Direction) -> int:
    """Only what is impossible is 0, and only what is certain is 100."""
    chance = round(100 * risk(board, move), 6)
    return int(chance) if chance in (0, 100) else min(max(round(chance), 1), 99)


def _after_slide(position: int, moves: int) -> float:
    empty = [shift for shift in SHIFTS if not position >> shift & 15]
    if len(empty) > moves:
        return 0.0
    return sum(
        0.9 * _least(position | 1 << shift, moves - 1)
        + 0.1 * _least(position | 2 << shift, moves - 1)
        for shift in empty
    ) / len(empty)


def _least(position: int, moves: int) -> float:
    least = 1.0
    for slid, _ in slides(position):
        least = min(least, _after_slide(slid, moves) if moves else 0.0)
        if not least:
            break
    return least
