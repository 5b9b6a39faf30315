"""The short game that everyone in a daily or a duel plays."""

from bot.engine.board import CLASSIC_SIZE, Board
from bot.engine.game import Game, roll

CHALLENGE_MOVES = 100
# Scattered tiles that can all be merged, by a player who plans. Larger ones clog the board and
# smaller ones merge by accident; `python -m benchmarks daily` measures the balance.
STARTING_RANKS = (7, 7, 7, 7, 6, 5, 4, 4)


def new_challenge(seed: bytes) -> Game:
    board = Board.empty(CLASSIC_SIZE)
    for number, rank in enumerate(STARTING_RANKS):
        empty = board.empty_cells
        board = board.with_tile(empty[roll(seed, b"challenge", number) % len(empty)], rank)
    return Game(seed, board, board, CHALLENGE_MOVES)
