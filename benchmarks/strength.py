"""How well the coach plays.

Its search would take over an hour for these games, so a compiled copy plays them. The coach itself
is asked about every fiftieth position, to time it, and to show that the two choose alike.
"""

import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import cache
from statistics import fmean

from tqdm import tqdm

from benchmarks.figures import percentile, show
from bot.coach import network, position
from bot.coach.search import hint_depth, weigh_closely
from bot.engine.game import Game

GOALS = {2048: 100, 8192: 95, 16384: 50}
SAMPLED = 50


@cache
def _compiled_search():
    """A function like `weigh_closely`. numba is slow to import, and no other benchmark needs it."""
    import numpy as np
    from numba import njit

    transpose = njit(position.transpose)

    @njit
    def after_slide(slid, ahead, rows, shares, weights):
        total = empty = 0
        if not ahead:
            for feature in range(network.FEATURES):
                index = 0
                for byte in range(8):
                    index += shares[byte, slid >> 8 * byte & 255, feature]
                total += weights[index]
            return float(total)
        for cell in range(0, 64, 4):
            if slid >> cell & 15:
                continue
            empty += 1
            for rank, odds in ((1, 0.9), (2, 0.1)):
                dealt, best = slid | rank << cell, 0.0
                for way in range(4):
                    facing, moved, points = transpose(dealt) if way >> 1 else dealt, 0, 0
                    for shift in range(0, 64, 16):
                        moved |= rows[facing >> shift & 0xFFFF, way & 1] << shift
                        points += rows[facing >> shift & 0xFFFF, 2]
                    if moved != facing:
                        best = max(
                            best, points + after_slide(moved, ahead - 1, rows, shares, weights)
                        )
                total += odds * best
        return total / empty

    tables = (
        np.array([position.slide_row(row) for row in range(1 << 16)], np.int64),
        np.array(network.index_shares(), np.int32),
        np.array(network.LEVELS, np.int32)[np.frombuffer(network.read_weights(), np.uint8)],
    )

    def weigh(board):
        slides = {move: board.slide(move) for move in board.legal_moves()}
        signed = {
            move: np.uint64(position.pack(slides[move].board)).view(np.int64) for move in slides
        }
        ahead = hint_depth(board) - 1
        return {
            move: slides[move].points + after_slide(signed[move], ahead, *tables) for move in slides
        }

    return weigh


def _play(number):
    game, weigh = Game.new(b"strength" + number.to_bytes(8)), _compiled_search()
    network.load_network()
    times, differences = [], 0
    while not game.is_over and game.board.largest_tile < max(GOALS):
        worths = weigh(game.board)
        move = max(worths, key=worths.__getitem__)
        if game.moves % SAMPLED == 0:
            start = time.process_time()
            real = weigh_closely(game.board)
            times.append(1000 * (time.process_time() - start))
            # Sums of floats differ in their last digits, which may break a tie the other way.
            differences += real[move] < max(real.values()) - 0.001
        game = replace(game.move(move), recent="")
    return game.board.largest_tile, times, differences


def strength():
    with ProcessPoolExecutor() as pool:
        playing = tqdm(pool.map(_play, range(100)), total=100, unit="game", leave=False)
        tiles, games, differences = zip(*playing, strict=True)
    for goal, target in GOALS.items():
        reached = sum(tile >= goal for tile in tiles)
        show(f"Games that reach {goal}, of 100", reached, at_least=target)
    times = [spent for game in games for spent in game]
    show(f"Of {len(times):,} hints, those unlike the copy's move", sum(differences), at_most=0)
    show("CPU for a hint: mean", fmean(times), "ms")
    show("CPU for a hint: 95th percentile", percentile(times, 0.95), "ms", at_most=25)


ON_REQUEST = {"strength": strength}
