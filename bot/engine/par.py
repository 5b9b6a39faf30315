"""Par: what a bot that plans two slides ahead scores in a challenge. It sees no coming tile."""

from collections.abc import Iterator
from statistics import median_low

from bot.engine.board import Board, Direction
from bot.engine.game import Game, roll
from bot.engine.rules import Rules

# One game in ten gets stuck early, which would make a day look hard that is not.
PAR_GAMES = 9


def worth(rules: Rules, board: Board, slides: int) -> int:
    """The points of this board and of the best `slides` after it, if no tile were to appear."""
    later = (worth(rules, board.slide(move).board, slides - 1) for move in Direction)
    return rules.points_for(board) + (max(later) if slides else 0)


def _look_ahead(game: Game, attempt: int) -> Direction:
    def preference(move: Direction) -> tuple[int, int]:
        tie_break = roll(game.seed, f"par {attempt} {move}".encode(), game.moves)
        return worth(game.rules, game.board.slide(move).board, 1), tie_break

    return max(game.board.legal_moves(), key=preference)


def par_games(start: Game) -> Iterator[Game]:
    """Each position of the bot's games, which differ in how it breaks ties. A caller can pause."""
    for attempt in range(PAR_GAMES):
        game = start
        while not game.is_over:
            game = game.move(_look_ahead(game, attempt))
            yield game


def par_of(positions: list[Game]) -> int:
    """The middle result."""
    return median_low(game.tally for game in positions if game.is_over)
