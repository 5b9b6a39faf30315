"""Why one move is worse than another, where the boards prove it without the network.

Each reason is a difference between the two boards that the moves leave, before the new tile.
"""

from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import pairwise
from typing import NamedTuple

from bot.coach.risk import risk_percent
from bot.engine.board import Board, Direction, tile_of

# In percentage points. Two risks closer than this would not explain a mistake.
CLEARLY_RISKIER = 2
# As ranks: a pair of 8s is worth telling of, and a tile is buried by tiles four times its size.
_WORTH_MERGING, _BURIED_BY = 3, 2

_ROWS = [range(start, start + 4) for start in range(0, 16, 4)]
_COLUMNS = [range(start, 16, 4) for start in range(4)]
_CORNERS = (0, 3, 12, 15)
_TOUCHING = [pair for line in _ROWS + _COLUMNS for pair in pairwise(line)]
_NEIGHBOURS = [[a + b - cell for a, b in _TOUCHING if cell in (a, b)] for cell in range(16)]


class Fault(IntEnum):
    DANGER = auto()
    LEFT_CORNER = auto()
    LOOSE_ROW = auto()
    LOOSE_COLUMN = auto()
    MISSED_MERGE = auto()
    BURIED = auto()
    MISSED_CORNER = auto()
    PARTED = auto()
    MISSED_PAIR = auto()
    CRAMPED = auto()


class Proof(NamedTuple):
    fault: Fault
    # The tile that it is about. Or else a figure after each move: the risk, or the empty cells.
    tile: int = 0
    worse: int = 0
    better: int = 0


def _is_cornered(ranks: bytes) -> bool:
    return max(ranks) in (ranks[cell] for cell in _CORNERS)


def _loose_edge(worse: bytes, better: bytes) -> Fault | None:
    """The heavier of the two edges at the largest tile's corner is full only after the better."""
    for corner in _CORNERS:
        if worse[corner] == better[corner] == max(better):
            edges = {Fault.LOOSE_ROW: _ROWS[corner // 4], Fault.LOOSE_COLUMN: _COLUMNS[corner % 4]}
            fault = max(edges, key=lambda way: sum(tile_of(better[cell]) for cell in edges[way]))
            if all(better[cell] for cell in edges[fault]) > all(
                worse[cell] for cell in edges[fault]
            ):
                return fault
    return None


def _merged(board: Board, move: Direction) -> int:
    """The largest rank that the move merges, or 0."""
    return max((board.ranks[path.start] for path in board.paths(move) if path.merges), default=0)


def _ready(board: Board) -> int:
    """The largest rank that some move could merge."""
    return max(_merged(board, Direction.LEFT), _merged(board, Direction.UP))


def _buried(ranks: bytes) -> set[int]:
    return {
        rank
        for rank, around in zip(ranks, _NEIGHBOURS, strict=True)
        if rank and all(ranks[cell] >= rank + _BURIED_BY for cell in around)
    }


def _are_leaders_together(ranks: bytes) -> bool:
    leaders = sorted(ranks)[-2:]
    return any(sorted((ranks[a], ranks[b])) == leaders for a, b in _TOUCHING)


def _differences(board: Board, worse: Direction, better: Direction) -> Iterator[Proof]:
    """The weightiest first."""
    risks = risk_percent(board, worse), risk_percent(board, better)
    if risks[0] - risks[1] >= CLEARLY_RISKIER:
        yield Proof(Fault.DANGER, 0, *risks)
    bad, good = board.slide(worse).board, board.slide(better).board
    is_same_largest = bad.largest_tile == good.largest_tile
    only_good_cornered = is_same_largest and _is_cornered(good.ranks) > _is_cornered(bad.ranks)
    if only_good_cornered and _is_cornered(board.ranks) and bad.largest_tile == board.largest_tile:
        yield Proof(Fault.LEFT_CORNER, good.largest_tile)
    if is_same_largest and (edge := _loose_edge(bad.ranks, good.ranks)):
        yield Proof(edge, good.largest_tile)
    # A merge that is only put off is not missed.
    within_reach = max(_merged(board, worse), _ready(bad), _WORTH_MERGING - 1)
    if (merged := _merged(board, better)) > within_reach:
        yield Proof(Fault.MISSED_MERGE, tile_of(merged))
    if (buried := _buried(bad.ranks)) > (anyway := _buried(good.ranks)):
        yield Proof(Fault.BURIED, tile_of(min(buried - anyway)))
    if (ready := _ready(good)) > within_reach:
        yield Proof(Fault.MISSED_PAIR, tile_of(ready))
    if only_good_cornered:
        yield Proof(Fault.MISSED_CORNER, good.largest_tile)
    if _are_leaders_together(good.ranks) > _are_leaders_together(bad.ranks):
        yield Proof(Fault.PARTED)
    if (room := good.ranks.count(0)) > (less := bad.ranks.count(0)) and less <= 3:
        yield Proof(Fault.CRAMPED, 0, less, room)


def prove(board: Board, worse: Direction, better: Direction) -> Proof | None:
    return next(_differences(board, worse, better), None)
