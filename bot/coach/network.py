"""The n-tuple network: how many more points a position is worth.

A position is a 4x4 board packed into an int, four bits a cell, the first cell lowest.
"""

import lzma
import struct
import sys
from array import array
from collections.abc import Callable, Iterator
from functools import cache
from importlib.resources import files
from itertools import accumulate
from operator import itemgetter

# Cells, numbered row by row. Each pattern has one table of weights, shared by its 8 symmetries.
PATTERNS = (
    (0, 1, 2, 3, 4, 5),
    (0, 1, 2, 4, 5, 6),
    (4, 5, 6, 7, 8),
    (4, 5, 6, 8, 9),
)
# The tables tell apart the empty cell and the tiles up to 16384. Each rank more adds half again.
RANKS = 15
*TABLE_STARTS, WEIGHTS = accumulate((RANKS ** len(pattern) for pattern in PATTERNS), initial=0)
FEATURES = 8 * len(PATTERNS)
POINTS_PER_UNIT = 128
WEIGHTS_FILE = "weights.xz"


def _symmetries(pattern: tuple[int, ...]) -> Iterator[list[int]]:
    cells = [divmod(cell, 4) for cell in pattern]
    for _ in range(4):
        cells = [(column, 3 - row) for row, column in cells]
        yield [4 * row + column for row, column in cells]
        yield [4 * row + 3 - column for row, column in cells]


def index_shares() -> list[list[list[int]]]:
    """What each byte of a position adds to each weight's index, as [byte][value][feature]."""
    features = [
        (table_start, {cell: RANKS**place for place, cell in enumerate(cells)})
        for table_start, pattern in zip(TABLE_STARTS, PATTERNS, strict=True)
        for cells in _symmetries(pattern)
    ]
    return [
        [
            [
                (0 if byte else table_start)
                + min(value & 15, RANKS - 1) * places.get(2 * byte, 0)
                + min(value >> 4, RANKS - 1) * places.get(2 * byte + 1, 0)
                for table_start, places in features
            ]
            for value in range(256)
        ]
        for byte in range(8)
    ]


def _read_weights() -> "array[int]":
    weights = array("h")
    with (files("bot.coach") / WEIGHTS_FILE).open("rb") as packed, lzma.open(packed) as unpacked:
        # In pieces, so that the weights are never in memory twice.
        while piece := unpacked.read(1 << 20):
            weights.frombytes(piece)
    if sys.byteorder == "big":
        weights.byteswap()
    return weights


@cache
def load_network() -> Callable[[int], int]:
    """The function that values a position just after a slide."""
    weights = _read_weights()
    indexes = struct.Struct(f"<{FEATURES}I")
    # All the indexes sit side by side in one big int, so seven additions work them all out.
    s0, s1, s2, s3, s4, s5, s6, s7 = (
        [int.from_bytes(indexes.pack(*share), "little") for share in shares]
        for shares in index_shares()
    )

    def worth(position: int) -> int:
        a, b, c, d, e, f, g, h = position.to_bytes(8, "little")
        packed = s0[a] + s1[b] + s2[c] + s3[d] + s4[e] + s5[f] + s6[g] + s7[h]
        pick = itemgetter(*indexes.unpack(packed.to_bytes(indexes.size, "little")))
        units: int = sum(pick(weights))
        return units * POINTS_PER_UNIT

    return worth
