"""What a move and an undo cost early in a game and late in one."""

import random
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.figures import show
from bot.engine.game import Game
from bot.game.requests import Action
from bot.services import Services
from tests.rig.arrange import SEED, move, opened, press, put_game, saved_at, solo
from tests.rig.strategies import greedy

# Only a large board lasts 20,000 moves without skill. It is also the harder case: its undo trail
# is four times the size.
SIZE = 8
REPEATS = 3000


def _any_move(game):
    return [greedy(game.board, random.Random(game.moves))]


async def long_game():
    with tempfile.TemporaryDirectory() as folder:
        async with opened(Path(folder, "games.db")) as database:
            services = Services(database)
            next_move = {}
            # Each player's id is the length of their game.
            for length in (20, 20_000):
                game = Game.new(SEED, SIZE)
                await put_game(database, solo(length), game)
                while game.moves < length:
                    await move(services, solo(length), way := _any_move(game))
                    game = game.play(way)
                next_move[length] = _any_move(game)
            spent = Counter()
            for _ in range(REPEATS):
                for length, way in next_move.items():
                    start = time.process_time()
                    await move(services, solo(length), way)
                    middle = time.process_time()
                    await press(services, solo(length), Action.UNDO)
                    spent["An undo", length] += time.process_time() - middle
                    spent["A move", length] += middle - start
            assert (await saved_at(database, solo(20_000))).undos == REPEATS
    for what in ("A move", "An undo"):
        show(f"{what} at move 20", spent[what, 20] * 1000 / REPEATS, "ms")
        ratio = spent[what, 20_000] / spent[what, 20]
        show(f"{what} at move 20,000, against move 20", ratio, "x", at_most=1.2)


SPEED = {"long-game": long_game}
