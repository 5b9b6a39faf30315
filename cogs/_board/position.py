"""A position as part of a card: a picture, or text for those who want or need it."""

from functools import partial

from bot.engine.board import Board
from bot.game.models import BoardStyle, Preferences
from bot.render.picture import draw_board
from bot.render.text import grid, legend, row_lines
from bot.render.themes import THEMES
from cogs._kit.cards import BOARDS, Part, Upload


def _grid(board: Board) -> str:
    return "\n".join(["```", grid(board), "```", *(f"-# {line}" for line in legend(board))])


def position(
    board: Board,
    preferences: Preferences,
    alt: str,
    name: str = "board",
    *,
    new_tile: int | None = None,
    won: bool = False,
    over: bool = False,
) -> Part:
    if preferences.style is BoardStyle.WORDS:
        return row_lines(board)
    if preferences.style is BoardStyle.GRID:
        return _grid(board)
    theme = THEMES[preferences.theme]
    draw = partial(draw_board, board, theme, new_tile, won=won, over=over)
    executor = BOARDS if won or over else None
    return Upload(f"{name}.png", draw, lambda: _grid(board), alt, executor)
