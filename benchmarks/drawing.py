"""Drawing a board, against the discord-games package."""

import random
import time

from benchmarks.figures import show
from bot.engine.board import Board
from bot.records import ThemeName
from bot.render.picture import draw_board
from bot.render.themes import THEMES


def varied_boards(count):
    """From two tiles to sixteen, with the largest from 8 to 8192, which is all the rival draws."""
    rng = random.Random(2048)
    for _ in range(count):
        largest = rng.randint(3, 13)
        ranks = [rng.randint(1, largest) for _ in range(rng.randint(2, 16))]
        cells = ranks + [0] * (16 - len(ranks))
        rng.shuffle(cells)
        yield Board(bytes(cells))


def against_discord_games():
    from discord_games import Twenty48

    rival = Twenty48(render_image=True)
    # Without its hop to a thread, which the bot's own figure leaves out too.
    draw_theirs = Twenty48.render_image.__wrapped__
    # A tile is drawn once in the life of the process, so that is no part of a board's cost.
    for board in varied_boards(100):
        draw_board(board, THEMES[ThemeName.CLASSIC], board.ranks.find(1))
    ours = theirs = 0.0
    sizes = []
    for board in varied_boards(1000):
        rival.board = board.rows
        start = time.process_time()
        draw_theirs(rival)
        middle = time.process_time()
        sizes.append(len(draw_board(board, THEMES[ThemeName.CLASSIC], board.ranks.find(1))))
        ours += time.process_time() - middle
        theirs += middle - start
    show("discord-games, a board", theirs * 1000 / len(sizes), "ms")
    show("This bot, a board", ours * 1000 / len(sizes), "ms")
    show("Faster by", theirs / ours, "x", at_least=8)
    show("Mean picture", sum(sizes) / len(sizes) / 1000, "kB")
    show("Largest picture", max(sizes) / 1000, "kB", at_most=12)


SPEED = {"drawing": against_discord_games}
