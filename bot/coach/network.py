"""The n-tuple network: how many more points a position is worth.

A position is a 4x4 board packed into an int, four bits a cell, the first cell lowest.
"""

import lzma
import struct
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate
from math import sinh
from operator import itemgetter
from pathlib import Path

from bot.common.pycache import made_once

# Cells, numbered row by row. Each pattern has one table of weights, shared by its 8 symmetries.
PATTERNS = (
    (0, 1, 2, 3, 4, 5),
    (0, 1, 2, 4, 5, 6),
    (4, 5, 6, 7, 8, 9),
    (4, 5, 6, 8, 9, 10),
)
# The tables tell apart the empty cell and the tiles up to 16384. Each rank more adds half again.
RANKS = 15
*TABLE_STARTS, WEIGHTS = accumulate((RANKS ** len(pattern) for pattern in PATTERNS), initial=0)
FEATURES = 8 * len(PATTERNS)
# Every position starts its training at this worth, so the network tries what it has not yet seen.
OPTIMISM = 60_000
# A weight is one byte, which names one of these. They are 48 points apart where most weights lie.
LEVELS = tuple(round(OPTIMISM / FEATURES + 1584 * sinh(n / 33)) for n in range(-128, 128))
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


def _unpack(path: Path) -> bytearray:
    # In pieces, or they would be in memory twice.
    weights = bytearray()
    with lzma.open(path) as unpacked:
        while piece := unpacked.read(1 << 18):
            weights += piece
    return weights


def read_weights() -> bytes | bytearray:
    return made_once(Path(__file__).with_name(WEIGHTS_FILE), _unpack)


@cache
def load_network() -> Callable[[int], int]:
    """The function that values a position just after a slide."""
    weights = read_weights()
    indexes = struct.Struct(f"<{FEATURES}I")
    # All the indexes sit side by side in one big int, so seven additions work them all out.
    s0, s1, s2, s3, s4, s5, s6, s7 = (
        [int.from_bytes(indexes.pack(*share), "little") for share in shares]
        for shares in index_shares()
    )

    def worth(position: int) -> int:
        a, b, c, d, e, f, g, h = position.to_bytes(8, "little")
        packed = s0[a] + s1[b] + s2[c] + s3[d] + s4[e] + s5[f] + s6[g] + s7[h]
        features = indexes.unpack(packed.to_bytes(indexes.size, "little"))
        points: int = sum(itemgetter(*itemgetter(*features)(weights))(LEVELS))
        return points

    return worth
