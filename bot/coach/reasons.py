"""Why one move is worse than another, where the boards prove it without the network."""

from dataclasses import dataclass
from statistics import fmean

from bot.engine.board import Board, Direction

_HORIZON = 3
# Two risks closer than this would not explain a mistake, and could be shown as the same figure.
_CLEARLY_RISKIER = 0.02


@dataclass(frozen=True, slots=True)
class Danger:
    """The chance of losing within three moves, after the worse move and after the better."""

    worse: float
    better: float


@dataclass(frozen=True, slots=True)
class LeftCorner:
    """The worse move takes the largest tile out of the corner where the better one keeps it."""

    tile: int


Proof = Danger | LeftCorner


def risk(board: Board, move: Direction, moves: int = _HORIZON) -> float:
    """The chance of losing within `moves` moves, if this is the first and the rest are safest."""
    slid = board.slide(move).board
    empty = slid.empty_cells
    # A move fills one cell at most.
    if len(empty) > moves:
        return 0.0
    return fmean(
        0.9 * _least_risk(slid.with_tile(cell, 1), moves - 1)
        + 0.1 * _least_risk(slid.with_tile(cell, 2), moves - 1)
        for cell in empty
    )


def _least_risk(board: Board, moves: int) -> float:
    least = 1.0
    for move in board.legal_moves():
        least = min(least, risk(board, move, moves))
        if not least:
            break
    return least


def _leaves_corner(board: Board, worse: Direction, better: Direction) -> bool:
    size, largest = board.size, max(board.ranks)
    corners = (0, size - 1, size * (size - 1), size * size - 1)
    moved, kept = board.slide(worse).board.ranks, board.slide(better).board.ranks
    return (
        any(board.ranks[cell] == largest and kept[cell] == max(kept) for cell in corners)
        and max(moved) == largest
        and all(moved[cell] < largest for cell in corners)
    )


def prove(board: Board, worse: Direction, better: Direction) -> Proof | None:
    danger = Danger(risk(board, worse), risk(board, better))
    if danger.worse - danger.better >= _CLEARLY_RISKIER:
        return danger
    return LeftCorner(board.largest_tile) if _leaves_corner(board, worse, better) else None
