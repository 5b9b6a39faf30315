"""A position as part of a card: a picture, or text for those who want or need it."""

from functools import partial

from bot.engine.board import Board, Direction
from bot.engine.game import Game
from bot.records import BoardStyle, Preferences
from bot.render.picture import draw_advice, draw_board
from bot.render.text import describe, grid, row_sentences
from bot.render.themes import THEMES
from cogs.ui.cards import BOARDS, EXTRAS, Part, Upload


def _grid(board: Board) -> str:
    return f"```\n{grid(board)}\n```"


def _words(board: Board) -> str:
    return "\n".join(row_sentences(board))


def position(
    board: Board,
    preferences: Preferences,
    alt: str,
    name: str = "board",
    *,
    new_tile: int | None = None,
    advice: tuple[Direction, Direction] | None = None,
    won: bool = False,
    over: bool = False,
) -> Part:
    if preferences.style is BoardStyle.WORDS:
        return _words(board)
    if preferences.style is BoardStyle.GRID:
        return _grid(board)
    theme = THEMES[preferences.theme]
    draw, studio = partial(draw_board, board, theme, new_tile, won=won, over=over), BOARDS
    if advice:
        draw, studio = partial(draw_advice, board, theme, *advice), EXTRAS
    return Upload(f"{name}.png", draw, lambda: _grid(board), alt, studio)


def is_among(texts: set[str | None], game: Game) -> bool:
    """Whether a message with these texts shows the game's position, in any style."""
    board = game.board
    return describe(board, game.score) in texts or _grid(board) in texts or _words(board) in texts
