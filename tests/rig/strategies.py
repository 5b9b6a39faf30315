"""Players of rising skill. Each takes a board and a random generator, and picks a move."""

from bot.coach.search import best_move
from bot.engine.board import Direction


def _pick(board, rng, worth):
    return max(board.legal_moves(), key=lambda move: (worth(board.slide(move)), rng.random()))


def at_random(board, rng):
    return rng.choice(list(board.legal_moves()))


def greedy(board, rng):
    """The most points now."""
    return _pick(board, rng, lambda slide: slide.points)


def look_ahead(board, rng):
    """The most points over this slide and the next."""

    def worth(slide):
        return slide.points + max(slide.board.slide(move).points for move in Direction)

    return _pick(board, rng, worth)


def coach(board, _):
    return best_move(board)


def play_out(game, strategy, rng, moves=10**9):
    while not game.is_over and game.moves < moves:
        game = game.move(strategy(game.board, rng))
    return game
