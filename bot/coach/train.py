"""Train the coach's network by self-play: python -m bot.coach.train OUTPUT.

Each position after a slide learns the points still to come, by TD(0) with temporal
coherence, which gives every weight its own falling learning rate. Needs the `train` extra.
"""

import argparse
import lzma
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray
from tqdm import tqdm

from bot.coach import position
from bot.coach.network import FEATURES, POINTS_PER_UNIT, WEIGHTS, index_shares

F = TypeVar("F", bound=Callable[..., Any])
Ints = NDArray[np.int32]
Floats = NDArray[np.float32]

MOVES_PER_ROUND = 1_000_000
# People make moves that the network never would, and the coach has to judge what follows.
# Such games come only at the end: mixed in from the start, they halve the network's score.
SLOPPY_ENDING = 0.03
SLOPPY_GAMES = 0.5
MOST_SLIPS = 0.3


def _compiled(function: F) -> F:
    # Inlining saves numba counting references to the arrays on every call.
    return cast(F, njit(inline="always", error_model="numpy")(function))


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
def _worth(position: int, shares: Ints, weights: Floats, indexes: Ints) -> float:
    """Value a position, leaving the indexes of its weights in `indexes`."""
    for feature in range(FEATURES):
        index = 0
        for byte in range(8):
            index += shares[byte, position >> 8 * byte & 255, feature]
        indexes[feature] = index
    total = 0.0
    for feature in range(FEATURES):
        total += weights[indexes[feature]]
    return total


@_compiled
def _learn(indexes: Ints, error: float, weights: Floats, errors: Floats) -> None:
    for index in indexes:
        net, gross = errors[index, 0], errors[index, 1]
        rate = abs(net) / gross if gross else 1.0
        errors[index, 0] += error
        errors[index, 1] += abs(error)
        weights[index] += rate * error / FEATURES


@_compiled
def _play(
    rows: Ints,
    shares: Ints,
    weights: Floats,
    errors: Floats,
    slips: float,
    rng: np.random.Generator,
) -> tuple[int, int]:
    """Play one game, learning after every move. Returns its moves and its score."""
    indexes = np.zeros(FEATURES, np.int32)
    position = _add_tile(_add_tile(0, rng), rng)
    previous = moves = score = 0
    while True:
        slip = rng.random() < slips
        best = liking = -np.inf
        chosen = chosen_points = 0
        for move in range(4):
            # The network is symmetric, so a board may stay transposed after a vertical move.
            facing = _transpose(position) if move >> 1 else position
            slid, points = _slide(facing, move & 1, rows)
            if slid != facing:
                worth = points + _worth(slid, shares, weights, indexes)
                best = max(best, worth)
                appeal = rng.random() if slip else worth
                if appeal > liking:
                    liking, chosen, chosen_points = appeal, slid, points
        if previous:
            error = (best if chosen else 0.0) - _worth(previous, shares, weights, indexes)
            _learn(indexes, error, weights, errors)
        if not chosen:
            return moves, score
        previous, position = chosen, _add_tile(chosen, rng)
        moves += 1
        score += chosen_points


def train(rounds: int, seed: int) -> bytes:
    """The weights file after `rounds` million moves."""
    rng = np.random.default_rng(seed)
    rows = np.array([position.slide_row(row) for row in range(1 << 16)], np.int32)
    shares = np.array(index_shares(), np.int32)
    weights = np.zeros(WEIGHTS, np.float32)
    errors = np.zeros((WEIGHTS, 2), np.float32)
    progress = tqdm(range(rounds), desc="Training", unit="M moves")
    for done in progress:
        is_late = done >= rounds * (1 - SLOPPY_ENDING)
        played = 0
        scores = []
        while played < MOVES_PER_ROUND:
            slips = rng.random() * MOST_SLIPS if is_late and rng.random() < SLOPPY_GAMES else 0.0
            moves, score = _play(rows, shares, weights, errors, slips, rng)
            played += moves
            if not slips:
                scores.append(score)
        progress.set_postfix(score=round(sum(scores) / len(scores)), refresh=False)
    units = np.rint(weights / POINTS_PER_UNIT).clip(-32768, 32767).astype("<i2")
    return lzma.compress(units.tobytes())


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the coach's network by self-play.")
    parser.add_argument("output", type=Path, help="where to write the weights")
    parser.add_argument("--moves", type=int, default=500, help="millions of moves to learn from")
    parser.add_argument("--seed", type=int, default=2048)
    options = parser.parse_args()
    options.output.write_bytes(train(options.moves, options.seed))


if __name__ == "__main__":
    main()
