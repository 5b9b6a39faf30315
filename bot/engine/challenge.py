"""The short game that everyone in a daily or a duel plays.

Players of one challenge are dealt it at different times, so a seed's start must never change.
"""

from bot.engine.board import CLASSIC_SIZE, Board, tile_of
from bot.engine.game import Game, roll
from bot.engine.rules import Rules

CHALLENGE_MOVES = 100
# What new dailies and duels are played for. `python -m benchmarks daily` measures the balance.
CHALLENGE_RULES = Rules.CLEAR_BOARD
# The start under the classic rules.
STARTING_RANKS = (7, 7, 7, 7, 6, 5, 4, 4)
_WHOLE_RANKS = (8, 9, 10, 11)
_PIECES = (7, 8, 9)


def _broken_tile(seed: bytes) -> list[int]:
    """The ranks of one large tile broken into pieces, which a player who plans can merge again."""
    whole, pieces = divmod(roll(seed, b"whole", 0), len(_PIECES))
    ranks = [_WHOLE_RANKS[whole % len(_WHOLE_RANKS)]]
    while len(ranks) < _PIECES[pieces]:
        # The larger a piece, the likelier it is to break. A ladder of unlike tiles clogs the board.
        breakable = [rank for rank in ranks for _ in range(tile_of(rank) // 8)]
        rank = breakable[roll(seed, b"break", len(ranks)) % len(breakable)]
        ranks.remove(rank)
        ranks += [rank - 1, rank - 1]
    return ranks


def new_challenge(seed: bytes, rules: Rules) -> Game:
    board = Board.empty(CLASSIC_SIZE)
    for number, rank in enumerate(_broken_tile(seed) if rules.has_points else STARTING_RANKS):
        empty = board.empty_cells
        board = board.with_tile(empty[roll(seed, b"challenge", number) % len(empty)], rank)
    return Game(seed, board, board, CHALLENGE_MOVES, rules=rules)
