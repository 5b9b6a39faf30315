"""Drawing a board, against the discord-games package."""

import itertools
import random
import time
import tracemalloc
from statistics import fmean

from benchmarks.figures import MB, show
from bot.engine.game import Game, Recording
from bot.render.picture import _row, draw_board
from bot.render.themes import THEMES, ThemeName
from tests.rig import strategies


def real_positions(players):
    """Whole games, a move of each in turn, as a server's players would ask for them."""
    rng = random.Random(2048)
    kinds = itertools.cycle([strategies.greedy, strategies.look_ahead, strategies.look_ahead])
    games = [
        strategies.play_out(Game.new(rng.randbytes(16)), next(kinds), rng) for _ in range(players)
    ]
    runs = (Recording(game.seed, game.start, game.recent).positions() for game in games)
    return [game for turn in itertools.zip_longest(*runs) for game in turn if game]


def _draw(game):
    return draw_board(game.board, THEMES[ThemeName.CLASSIC], game.new_tile, over=game.is_over)


def against_discord_games():
    from discord_games import Twenty48

    rival = Twenty48(render_image=True)
    # Without its hop to a thread.
    draw_theirs = Twenty48.render_image.__wrapped__
    positions = real_positions(60)
    ours, theirs, sizes = [], [], []
    for number, game in enumerate(positions):
        start = time.process_time()
        sizes.append(len(_draw(game)))
        ours.append(time.process_time() - start)
        if number % 40 == 0:
            rival.board = game.board.rows
            start = time.process_time()
            draw_theirs(rival)
            theirs.append(time.process_time() - start)
    show("discord-games, a board", fmean(theirs) * 1000, "ms")
    show(f"This bot, a board: mean of {len(ours):,}, from a cold start", fmean(ours) * 1000, "ms")
    show("Faster by", fmean(theirs) / fmean(ours), "x", at_least=50)
    rows = _row.cache_info()
    show("Rows found in the cache", 100 * rows.hits / (rows.hits + rows.misses), "%")
    show("Mean picture", fmean(sizes) / 1000, "kB")
    show("Largest picture", max(sizes) / 1000, "kB", at_most=12)

    # At its fullest: rows of four large tiles.
    rng = random.Random(2048)
    tracemalloc.start()
    for _ in range(rows.maxsize):
        _row(bytes(rng.choices(range(7, 18), k=4)), rng.randrange(4))
    show("The cache, when full", tracemalloc.get_traced_memory()[0] / MB, "MB", under=15)
    tracemalloc.stop()


SPEED = {"drawing": against_discord_games}
