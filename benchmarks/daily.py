"""Whether skill decides the daily challenge."""

import random

from benchmarks.figures import show
from bot.engine.challenge import CHALLENGE_MOVES, new_challenge
from tests.rig.strategies import greedy, look_ahead, play_out

DAYS = 200
FIELD = 8


def balance():
    rng = random.Random(2048)
    wins = survivals = pair_ties = top_ties = 0
    for _ in range(DAYS):
        start = new_challenge(rng.randbytes(16))
        field = [play_out(start, look_ahead, rng) for _ in range(FIELD)]
        wins += field[0].score > play_out(start, greedy, rng).score
        survivals += field[0].moves == CHALLENGE_MOVES
        pair_ties += field[0].score == field[1].score
        *_, second, first = sorted(game.score for game in field)
        top_ties += first == second
    show("Days that look-ahead beats greedy", 100 * wins / DAYS, "%", at_least=80)
    show("Days that look-ahead makes all its moves", 100 * survivals / DAYS, "%", at_least=50)
    show("Days that two look-ahead players tie", 100 * pair_ties / DAYS, "%")
    show(f"Days that first place is tied among {FIELD} of them", 100 * top_ties / DAYS, "%")
