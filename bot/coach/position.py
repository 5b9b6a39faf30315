"""The coach's packed 4x4 board: four bits a cell, sixteen a row."""

from functools import cache

from bot.engine.board import Board, slide_line

TOP_RANK = 15
SHIFTS = range(0, 64, 4)


def pack(board: Board) -> int:
    ranks = board.ranks
    # Tiles past four bits are halved down to the nearest missing rank. Equal tiles stay equal
    # and unequal ones unequal, so the same moves are legal.
    while max(ranks) > TOP_RANK and (missing := set(range(1, max(ranks))) - set(ranks)):
        ranks = bytes(rank - (rank > max(missing)) for rank in ranks)
    return _pack_ranks(ranks)


def _pack_ranks(ranks: bytes) -> int:
    return sum(min(rank, TOP_RANK) << 4 * cell for cell, rank in enumerate(ranks))


@cache
def slide_row(row: int) -> tuple[int, int, int]:
    """A row slid left, the row slid right, and the points, which are the same both ways."""
    ranks = bytes(row >> shift & 15 for shift in (0, 4, 8, 12))
    left, points = slide_line(ranks)
    right, _ = slide_line(ranks[::-1])
    return _pack_ranks(left), _pack_ranks(right[::-1]), points


def transpose(position: int) -> int:
    swap = (position ^ position >> 12) & 0x0000F0F00000F0F0
    position ^= swap ^ swap << 12
    swap = (position ^ position >> 24) & 0x00000000FF00FF00
    return position ^ swap ^ swap << 24


def slides(position: int) -> list[tuple[int, int]]:
    """Each legal slide with its points. Vertical ones stay transposed, which is worth the same."""
    legal = []
    for facing in (position, transpose(position)):
        a, b = slide_row(facing & 0xFFFF), slide_row(facing >> 16 & 0xFFFF)
        c, d = slide_row(facing >> 32 & 0xFFFF), slide_row(facing >> 48)
        points = a[2] + b[2] + c[2] + d[2]
        for side in (0, 1):
            slid = a[side] | b[side] << 16 | c[side] << 32 | d[side] << 48
            if slid != facing:
                legal.append((slid, points))
    return legal
