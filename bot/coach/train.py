"""Train the coach's network by self-play: python -m bot.coach.train OUTPUT.

Each position after a slide learns the points still to come, by TD(0) with temporal
coherence, which gives every weight its own falling learning rate. Needs the `train` extra.
"""

import argparse
import lzma
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray
from tqdm import tqdm

from bot.coach import position
from bot.coach.network import FEATURES, LEVELS, OPTIMISM, WEIGHTS, index_shares

F = TypeVar("F", bound=Callable[..., Any])
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float32]

MOVES_PER_ROUND = 1_000_000
# For this last share of training the optimism is gone, or a search would seek out the unknown.
SOBER_ENDING = 0.1
# People make moves that the network never would, and the coach has to judge what follows.
# Such games come only at the end: mixed in from the start, they halve the network's score.
SLOPPY_ENDING = 0.02
SLOPPY_GAMES = 0.5
MOST_SLIPS = 0.3
# A lost game is begun again from its middle, until fewer moves than this are left of it.
SHORTEST_RETRY = 100
LONGEST_GAME = 15_000
# A weight that is used this often, in this many more rounds, is stored as closely as it can be.
OFTEN, PACKING_ROUNDS = 400, 30
_TINY = np.float32(1e-9)


def _compiled(function: F) -> F:
    # Inlining saves numba counting references to the arrays on every call.
    return cast(
        F, njit(inline="always", error_model="numpy", fastmath={"reassoc", "arcp"})(function)
    )


_transpose = _compiled(position.transpose)


@_compiled
def _add_tile(position: int, rng: np.random.Generator) -> int:
    while True:
        shift = 4 * int(rng.random() * 16)
        if not position >> shift & 15:
            return position | (1 if rng.random() < 0.9 else 2) << shift


@_compiled
def _slide(position: int, side: int, rows: Ints) -> tuple[int, int]:
    slid = points = 0
    for shift in range(0, 64, 16):
        row = position >> shift & 0xFFFF
        slid |= int(rows[row, side]) << shift
        points += rows[row, 2]
    return slid, points


@_compiled
def _find_weights(position: int, shares: Ints, indexes: Ints, row: int) -> None:
    a, b, c, d = position & 255, position >> 8 & 255, position >> 16 & 255, position >> 24 & 255
    e, f, g, h = (
        position >> 32 & 255,
        position >> 40 & 255,
        position >> 48 & 255,
        position >> 56 & 255,
    )
    for n in range(FEATURES):
        low = shares[0, a, n] + shares[1, b, n] + shares[2, c, n] + shares[3, d, n]
        indexes[row, n] = (
            low + shares[4, e, n] + shares[5, f, n] + shares[6, g, n] + shares[7, h, n]
        )


@_compiled
def _worth(indexes: Ints, row: int, weights: Floats) -> float:
    total = np.float32(0)
    for feature in range(FEATURES):
        total += weights[indexes[row, feature]]
    return float(total)


@_compiled
def _learn(indexes: Ints, row: int, target: float, weights: Floats, errors: Floats) -> None:
    error = np.float32(target - _worth(indexes, row, weights))
    for feature in range(FEATURES):
        index = indexes[row, feature]
        # The tiny start makes a new weight's rate 1, with no branch to wait for the memory.
        net, gross = errors[index, 0], errors[index, 1]
        rate = (abs(net) + _TINY) / (gross + _TINY)
        errors[index, 0] = net + error
        errors[index, 1] = gross + abs(error)
        weights[index] += rate * error / np.float32(FEATURES)


@_compiled
def _play(
    position: int,
    rows: Ints,
    shares: Ints,
    weights: Floats,
    errors: Floats,
    indexes: Ints,
    slips: float,
    is_learning: bool,
    rng: np.random.Generator,
) -> NDArray[np.int64]:
    """Play to the end, then learn from the last move back. Returns the positions."""
    positions = np.empty(LONGEST_GAME, np.int64)
    # After each position: the points of the move played, or what the best was worth if it slipped.
    gains = np.empty(LONGEST_GAME, np.float32)
    slipped = np.empty(LONGEST_GAME, np.bool_)
    options = np.empty((4, FEATURES), np.uint32)
    slides = np.empty((4, 2), np.int64)
    moves = 0
    while moves < LONGEST_GAME:
        legal = 0
        for move in range(4):
            # The network is symmetric, so a board may stay transposed after a vertical move.
            facing = _transpose(position) if move >> 1 else position
            slides[legal, 0], slides[legal, 1] = _slide(facing, move & 1, rows)
            if slides[legal, 0] != facing:
                _find_weights(slides[legal, 0], shares, options, legal)
                legal += 1
        if not legal:
            break
        best, chosen = -np.inf, 0
        for option in range(legal):
            worth = slides[option, 1] + _worth(options, option, weights)
            if worth > best:
                best, chosen = worth, option
        slipped[moves] = rng.random() < slips
        if slipped[moves]:
            chosen = int(rng.random() * legal)
        gains[moves] = best if slipped[moves] else slides[chosen, 1]
        positions[moves] = position
        for feature in range(FEATURES):
            indexes[moves, feature] = options[chosen, feature]
        position = _add_tile(slides[chosen, 0], rng)
        moves += 1
    target = 0.0
    for move in range(moves - 1 if is_learning else -1, -1, -1):
        _learn(indexes, move, target, weights, errors)
        target = gains[move] + (0.0 if slipped[move] else _worth(indexes, move, weights))
    return positions[:moves]


class _Trainer:
    def __init__(self, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self._rows = np.array([position.slide_row(row) for row in range(1 << 16)], np.int32)
        self._shares = np.array(index_shares(), np.uint32)
        self.weights = np.full(WEIGHTS, OPTIMISM / FEATURES, np.float32)
        # For each weight, the sum of its errors and the sum of their sizes.
        self._errors = np.zeros((WEIGHTS, 2), np.float32)
        self._indexes = np.empty((LONGEST_GAME, FEATURES), np.uint32)

    def train(self, rounds: int) -> None:
        for done in tqdm(range(rounds), desc="Training", unit="M moves"):
            if done == int(rounds * (1 - SOBER_ENDING)):
                self.weights[self._errors[:, 1] == 0] = 0
            for _ in self._round(done >= rounds * (1 - SLOPPY_ENDING), is_learning=True):
                pass

    def packed(self) -> bytes:
        """The weights file. The less a weight is used, the harder it is rounded, to save room."""
        uses = np.zeros(WEIGHTS, np.float32)
        for _ in tqdm(range(PACKING_ROUNDS), desc="Packing", unit="M moves"):
            for met in self._round(True, is_learning=False):
                np.add.at(uses, met.ravel(), np.float32(1))
        steps = 2 ** np.floor(np.log2(OFTEN / (uses + 0.25)) / 2).clip(0, None)
        levels = np.interp(self.weights, LEVELS, range(-128, 128))
        # One that is still zero was never met, and takes least room as what it started at.
        levels[self.weights == 0] = 0
        rounded = (np.rint(levels / steps) * steps).clip(-128, 127) + 128
        return lzma.compress(rounded.astype(np.uint8).tobytes())

    def _round(self, is_sloppy: bool, *, is_learning: bool) -> Iterator[Ints]:
        """Play about a million moves, and yield the indexes of the weights that each game met."""
        rng, played = self._rng, 0
        tables = (self._rows, self._shares, self.weights, self._errors, self._indexes)
        while played < MOVES_PER_ROUND:
            slips = rng.random() * MOST_SLIPS if is_sloppy and rng.random() < SLOPPY_GAMES else 0.0
            start = _add_tile(_add_tile(0, rng), rng)
            while True:
                positions = _play(start, *tables, slips, is_learning, rng)
                played += len(positions)
                yield self._indexes[: len(positions)]
                if len(positions) < SHORTEST_RETRY:
                    break
                start = positions[len(positions) // 2]


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the coach's network by self-play.")
    parser.add_argument("output", type=Path, help="where to write the weights")
    parser.add_argument("--moves", type=int, default=3000, help="millions of moves to learn from")
    parser.add_argument("--seed", type=int, default=2048)
    options = parser.parse_args()
    trainer = _Trainer(options.seed)
    trainer.train(options.moves)
    options.output.write_bytes(trainer.packed())


if __name__ == "__main__":
    main()
