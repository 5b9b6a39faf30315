"""The n-tuple network: how many more points a position is worth.

A position is a 4x4 board packed into an int, four bits a cell, the first cell lowest.
"""

import lzma
import struct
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

_BIAS = 128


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


def _read_weights() -> tuple[bytearray, dict[int, int]]:
    """Each weight plus the bias, in one byte. The few that do not fit are 0, and listed apart.

    The file has two bytes a weight, which in memory would be half of a worker's allowance.
    """
    weights = bytearray()
    outsized = {}
    biased = bytes((low + _BIAS) % 256 for low in range(256))
    sign = bytes(0 if low < _BIAS else 255 for low in range(256))
    with (files("bot.coach") / WEIGHTS_FILE).open("rb") as packed, lzma.open(packed) as unpacked:
        while piece := unpacked.read(1 << 13):
            start, lows, highs = len(weights), piece[::2], piece[1::2]
            weights += lows.translate(biased)
            if lows.translate(sign) != highs:
                for index, (weight,) in enumerate(struct.iter_unpack("<h", piece), start):
                    if not -_BIAS <= weight < _BIAS:
                        weights[index], outsized[index] = 0, weight + _BIAS
    return weights, outsized


@cache
def load_network() -> Callable[[int], int]:
    """The function that values a position just after a slide."""
    weights, outsized = _read_weights()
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
        picked = itemgetter(*features)(weights)
        units: int = sum(picked) - FEATURES * _BIAS
        if not all(picked):
            units += sum(outsized.get(index, 0) for index in features)
        return units * POINTS_PER_UNIT

    return worth
