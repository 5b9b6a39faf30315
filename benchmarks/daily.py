"""Whether skill decides the daily challenge."""

import random
import time
from statistics import median, pstdev

from benchmarks.figures import show
from bot.engine.challenge import CHALLENGE_MOVES, CHALLENGE_RULES, new_challenge
from bot.engine.par import par_games, par_of, worth
from tests.rig.strategies import play_out

DAYS = 400
PAR_DAYS = 200
FIELD = 8
SLIPS = 0.2


def _planner(slides):
    def choose(board, rng):
        return max(
            board.legal_moves(),
            key=lambda move: (
                worth(CHALLENGE_RULES, board.slide(move).board, slides - 1),
                rng.random(),
            ),
        )

    return choose


def _slipping(player):
    """The player, but some of the time making a move other than the one that they chose."""

    def choose(board, rng):
        chosen = player(board, rng)
        others = [move for move in board.legal_moves() if move != chosen]
        return rng.choice(others) if others and rng.random() < SLIPS else chosen

    return choose


def balance():
    greedy, look_ahead, strong = map(_planner, (1, 2, 3))
    rng = random.Random(2048)
    strong_steady = steady = wins = survivals = pair_ties = top_ties = 0
    for _ in range(DAYS):
        start = new_challenge(rng.randbytes(16), CHALLENGE_RULES)
        field = [play_out(start, look_ahead, rng) for _ in range(FIELD)]
        best, best_slipping, slipping, hasty = (
            play_out(start, player, rng).tally
            for player in (strong, _slipping(strong), _slipping(look_ahead), greedy)
        )
        strong_steady += best > best_slipping
        steady += field[0].tally > slipping
        wins += field[0].tally > hasty
        survivals += field[0].moves == CHALLENGE_MOVES
        pair_ties += field[0].tally == field[1].tally
        *_, second, first = sorted(game.tally for game in field)
        top_ties += first == second

    def days(measure, count, **target):
        show(f"Days that {measure}", 100 * count / DAYS, "%", **target)

    days(f"a strong player beats itself slipping {SLIPS:.0%} of moves", strong_steady, at_least=80)
    days("look-ahead beats greedy", wins, at_least=88)
    days(f"first place is tied among {FIELD} look-ahead players", top_ties, at_most=5)
    days("look-ahead makes all its moves", survivals, at_least=80)
    days(f"look-ahead beats itself slipping {SLIPS:.0%} of moves", steady)
    days("two look-ahead players tie", pair_ties)


def par():
    """A day counts fairly in the league if a steady player's share of par varies little."""
    rng, strong = random.Random(2048), _planner(3)
    pars, against_par, against_one_game, seconds = [], [], [], []
    for _ in range(PAR_DAYS):
        start = new_challenge(rng.randbytes(16), CHALLENGE_RULES)
        began = time.process_time()
        positions = list(par_games(start))
        seconds.append(time.process_time() - began)
        pars.append(par_of(positions))
        points = play_out(start, strong, rng).tally
        against_par.append(100 * points / pars[-1])
        against_one_game.append(100 * points / next(g.tally for g in positions if g.is_over))
    show("Par, lowest", min(pars), "points")
    show("Par, median", median(pars), "points")
    show("Par, highest", max(pars), "points")
    show("Par, standard deviation", pstdev(pars), "points")
    show("A strong player's share of par, median", median(against_par), "%")
    show("A strong player's share of par, standard deviation", pstdev(against_par), "%")
    show("The same, if par were a single game", pstdev(against_one_game), "%")
    show("Processor time for a day's par", 1000 * median(seconds), "ms")


def daily():
    balance()
    par()


ON_REQUEST = {"daily": daily}
