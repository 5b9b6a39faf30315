"""A choice between two moves, as a picture without words."""

from PIL import Image, ImageDraw

from bot.engine.board import Board, Direction
from bot.render.lettering import OVERSAMPLE
from bot.render.picture import as_png, layout
from bot.render.sheet import INK, PAPER
from bot.render.themes import Theme
from bot.render.tiles import BACKGROUND, palette, tile

_BOARD = 300
_GAP = 14
_STRIP = 56
_TURNS = {Direction.RIGHT: 0, Direction.UP: 90, Direction.LEFT: 180, Direction.DOWN: 270}

# Strokes on a square of 10 units.
_Strokes = list[list[tuple[float, float]]]
_ARROW: _Strokes = [[(1.5, 5), (8.2, 5)], [(5.2, 2), (8.2, 5), (5.2, 8)]]
_TICK: _Strokes = [[(2, 5.4), (4.2, 7.6), (8.2, 2.6)]]
_CROSS: _Strokes = [[(2.6, 2.6), (7.4, 7.4)], [(2.6, 7.4), (7.4, 2.6)]]


def _sign(strokes: _Strokes) -> Image.Image:
    mask = Image.new("L", (_STRIP * OVERSAMPLE,) * 2)
    unit = mask.width / 10
    for stroke in strokes:
        points = [(x * unit, y * unit) for x, y in stroke]
        ImageDraw.Draw(mask).line(points, 255, round(1.3 * unit), "curve")
    return mask.reduce(OVERSAMPLE)


def _small_board(board: Board, theme: Theme) -> Image.Image:
    picture = Image.new("P", (_BOARD, _BOARD), BACKGROUND)
    side, corners = layout(board.size, _BOARD)
    for rank, corner in zip(board.ranks, corners, strict=True):
        picture.paste(tile(rank, side, False), corner)
    picture.putpalette(palette(theme))
    return picture


def draw_choice(board: Board, theme: Theme, worse: Direction, better: Direction) -> bytes:
    """A PNG of the board, above what each move makes of it before the new tile."""
    width = 2 * _BOARD + 3 * _GAP
    picture = Image.new("RGB", (width, width + _STRIP), PAPER)
    picture.paste(_small_board(board, theme), ((width - _BOARD) // 2, _GAP))
    top = _BOARD + 2 * _GAP
    for left, move, fill, verdict in (
        (_GAP, worse, WORSE, _CROSS),
        (_BOARD + 2 * _GAP, better, BETTER, _TICK),
    ):
        picture.paste(fill, (left, top, left + _BOARD, top + _STRIP))
        picture.paste(INK, (left + _GAP, top), _sign(verdict))
        arrow = _sign(_ARROW).rotate(_TURNS[move])
        picture.paste(INK, (left + (_BOARD - _STRIP) // 2, top), arrow)
        picture.paste(_small_board(board.slide(move).board, theme), (left, top + _STRIP))
    return as_png(picture)


WORSE, BETTER = (178, 45, 38), (36, 122, 66)
