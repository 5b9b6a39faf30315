"""A board and how its tiles slide."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from math import isqrt
from typing import NamedTuple, Self

SIZES = range(3, 9)
CLASSIC_SIZE = 4


class Direction(StrEnum):
    """A move. Its letter is how move lists are stored."""

    LEFT = "L"
    UP = "U"
    DOWN = "D"
    RIGHT = "R"

    @property
    def word(self) -> str:
        return self.name.lower()


class Slide(NamedTuple):
    """A board after sliding and before its new tile, with the points that its merges made."""

    board: "Board"
    points: int


class Path(NamedTuple):
    """Where one tile goes in a slide. Of two that merge, the one that arrives second says so."""

    start: int
    end: int
    merges: bool


def tile_of(rank: int) -> int:
    return 1 << rank if rank else 0


@lru_cache(maxsize=8192)
def slide_line(line: bytes) -> tuple[bytes, int]:
    """Slide one line of ranks towards its start, and return it with the points made."""
    slid = bytearray()
    points = 0
    mergeable = 0
    for rank in filter(None, line):
        if rank == mergeable:
            slid[-1] += 1
            points += tile_of(rank + 1)
            mergeable = 0
        else:
            slid.append(rank)
            mergeable = rank
    return bytes(slid).ljust(len(line), b"\0"), points


@cache
def _lines(size: int, direction: Direction) -> tuple[slice, ...]:
    """Each row or column, starting at the side that its tiles slide towards."""
    cells = range(size * size)
    if direction in (Direction.LEFT, Direction.RIGHT):
        lines = [cells[row * size : (row + 1) * size] for row in range(size)]
    else:
        lines = [cells[column::size] for column in range(size)]
    if direction in (Direction.RIGHT, Direction.DOWN):
        lines = [line[::-1] for line in lines]
    return tuple(slice(line[0], line.stop if line.stop >= 0 else None, line.step) for line in lines)


@dataclass(frozen=True, slots=True)
class Board:
    """A square of cells, row by row. Each holds a rank: 0 is empty, and n is the tile 2**n.

    >>> board, points = Board.from_rows([[2, 2, 2], [0, 0, 0], [0, 4, 0]]).slide(Direction.LEFT)
    >>> board.rows, points
    ([[4, 2, 0], [0, 0, 0], [4, 0, 0]], 4)
    """

    ranks: bytes

    @classmethod
    def empty(cls, size: int) -> Self:
        return cls(bytes(size * size))

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[int]]) -> Self:
        return cls(bytes(max(tile.bit_length() - 1, 0) for row in rows for tile in row))

    @property
    def size(self) -> int:
        return isqrt(len(self.ranks))

    @property
    def rows(self) -> list[list[int]]:
        lines = _lines(self.size, Direction.LEFT)
        return [[tile_of(rank) for rank in self.ranks[line]] for line in lines]

    @property
    def largest_tile(self) -> int:
        return tile_of(max(self.ranks))

    @property
    def empty_cells(self) -> list[int]:
        return [cell for cell, rank in enumerate(self.ranks) if not rank]

    @property
    def is_stuck(self) -> bool:
        return 0 not in self.ranks and not any(self.legal_moves())

    def legal_moves(self) -> Iterator[Direction]:
        return (direction for direction in Direction if self.slide(direction).board != self)

    def slide(self, direction: Direction) -> Slide:
        ranks = bytearray(self.ranks)
        total = 0
        for line in _lines(self.size, direction):
            ranks[line], points = slide_line(self.ranks[line])
            total += points
        return Slide(Board(bytes(ranks)), total)

    def paths(self, direction: Direction) -> list[Path]:
        """Every tile's path, for showing a slide and for telling it.

        >>> Board.from_rows([[0, 2, 2], [0, 0, 0], [0, 0, 0]]).paths(Direction.LEFT)
        [Path(start=1, end=0, merges=False), Path(start=2, end=0, merges=True)]
        """
        paths = []
        for line in _lines(self.size, direction):
            cells = range(len(self.ranks))[line]
            starts = (cell for cell in cells if self.ranks[cell])
            slid, _ = slide_line(self.ranks[line])
            for end, rank, start in zip(cells, slid, starts, strict=False):
                paths.append(Path(start, end, merges=False))
                if rank != self.ranks[start]:
                    paths.append(Path(next(starts), end, merges=True))
        return paths

    def with_tile(self, cell: int, rank: int) -> "Board":
        return Board(self.ranks[:cell] + bytes([rank]) + self.ranks[cell + 1 :])
