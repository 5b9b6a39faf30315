"""A position as part of a card: a picture, or text for those who want or need it."""

from functools import partial
from typing import Protocol

from bot.engine.board import Board, Direction
from bot.records import BoardStyle, Preferences
from bot.render.picture import draw_advice, draw_board
from bot.render.text import describe, grid, legend, row_lines
from bot.render.themes import THEMES
from cogs.ui.cards import BOARDS, EXTRAS, Part, Upload
from cogs.ui.unstamped import unstamped_texts


class _Scored(Protocol):
    @property
    def board(self) -> Board: ...
    @property
    def score(self) -> int: ...


def _grid(board: Board) -> str:
    return "\n".join(["```", grid(board), "```", *(f"-# {line}" for line in legend(board))])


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
        return row_lines(board)
    if preferences.style is BoardStyle.GRID:
        return _grid(board)
    theme = THEMES[preferences.theme]
    draw = partial(draw_board, board, theme, new_tile, won=won, over=over)
    studio = BOARDS if won or over else None
    if advice:
        draw, studio = partial(draw_advice, board, theme, *advice), EXTRAS
    return Upload(f"{name}.png", draw, lambda: _grid(board), alt, studio)


def is_among(texts: set[str | None], game: _Scored) -> bool:
    """Whether a message with these texts shows the game's position, in any style."""
    board, score = game.board, game.score
    forms = *unstamped_texts(board, score), describe(board, score), _grid(board), row_lines(board)
    # A challenge's alt text goes on to give its points.
    return any(text.startswith(forms) for text in texts if text)
