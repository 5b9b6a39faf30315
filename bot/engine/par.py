"""Par: what a bot that plans two slides ahead scores in a challenge. It sees no coming tile."""

from collections.abc import Iterator
from statistics import median_low

from bot.engine.board import Board, Direction
from bot.engine.game import Game, roll
from bot.engine.rules import Rules

# Games that get stuck are left out. On some days most do, and a par of 100 would decide a league.
PAR_GAMES = 5
_MOST_ATTEMPTS = 100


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
    complete = 0
    for attempt in range(_MOST_ATTEMPTS):
        game = start
        while not game.is_over:
            game = game.move(_look_ahead(game, attempt))
            yield game
        complete += game.is_complete
        if complete == PAR_GAMES:
            return


def par_of(positions: list[Game]) -> int:
    """The middle result of the games that made every move, or with none, the best."""
    complete = [game.tally for game in positions if game.is_complete]
    return median_low(complete) if complete else max(game.tally for game in positions)
