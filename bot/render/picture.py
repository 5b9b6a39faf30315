"""A board as a picture."""

from functools import cache, lru_cache
from io import BytesIO
from itertools import product

from PIL import Image

from bot.engine.board import Board
from bot.render.png import Strip, join_strips
from bot.render.themes import Theme, at_outcome
from bot.render.tiles import BACKGROUND, padlock, palette, star, tile

PICTURE_SIDE = 480


@cache
def layout(size: int, width: int) -> tuple[int, list[tuple[int, int]]]:
    """The side of a tile, and the top left corner of each cell."""
    gap = width // (10 * size)
    side = (width - gap * (size + 1)) // size
    margin = (width - size * side - (size - 1) * gap) // 2
    offsets = [margin + step * (side + gap) for step in range(size)]
    return side, [(x, y) for y in offsets for x in offsets]


@lru_cache(maxsize=4096)
def _row(ranks: bytes, new_column: int | None) -> Strip:
    """A row of tiles and the gap below it. Rows recur, across moves, players and themes."""
    side, corners = layout(len(ranks), PICTURE_SIDE)
    picture = Image.new("P", (PICTURE_SIDE, corners[1][0] - corners[0][0]), BACKGROUND)
    for column, rank in enumerate(ranks):
        picture.paste(tile(rank, side, column == new_column), (corners[column][0], 0))
    return Strip.of(picture)


@cache
def _margin(height: int) -> Strip:
    return Strip.of(Image.new("P", (PICTURE_SIDE, height), BACKGROUND))


def _from_rows(board: Board, theme: Theme, new_tile: int | None) -> bytes:
    size = board.size
    new_row, new_column = (None, None) if new_tile is None else divmod(new_tile, size)
    rows = [
        _row(board.ranks[row * size : (row + 1) * size], new_column if row == new_row else None)
        for row in range(size)
    ]
    top = layout(size, PICTURE_SIDE)[1][0][1]
    bottom = PICTURE_SIDE - top - size * rows[0].height
    return join_strips([_margin(top), *rows, _margin(bottom)], PICTURE_SIDE, palette(theme))


def _board(board: Board, theme: Theme, new_tile: int | None) -> Image.Image:
    picture = Image.new("P", (PICTURE_SIDE, PICTURE_SIDE), BACKGROUND)
    side, corners = layout(board.size, PICTURE_SIDE)
    for cell, rank in enumerate(board.ranks):
        picture.paste(tile(rank, side, cell == new_tile), corners[cell])
    picture.putpalette(palette(theme))
    return picture


def _pin_badges(picture: Image.Image, size: int, won: bool, over: bool) -> None:
    """Where four tiles meet, which is clear of every number."""
    side, corners = layout(size, PICTURE_SIDE)
    gap = corners[1][0] - corners[0][0] - side
    for row, column in product(range(1, size), repeat=2):
        is_central = max(abs(2 * row - size), abs(2 * column - size)) <= size // 3
        if over and is_central:
            badge, outline = padlock(side // 2 + gap)
        elif won:
            badge, outline = star(side // 3 + gap)
        else:
            continue
        x, y = corners[row * size + column]
        back = (badge.width + gap) // 2
        picture.paste(badge, (x - back, y - back), outline)


def as_png(picture: Image.Image) -> bytes:
    png = BytesIO()
    # The fastest level for a board. Level 1 is slower, and makes half as much again.
    picture.save(png, "PNG", compress_level=2)
    return png.getvalue()


def draw_board(
    board: Board,
    theme: Theme,
    new_tile: int | None = None,
    *,
    won: bool = False,
    over: bool = False,
) -> bytes:
    """A PNG of the board: a dot on the new tile, stars for a win and padlocks for the end."""
    if not (won or over):
        return _from_rows(board, theme, new_tile)
    picture = _board(board, at_outcome(theme, won=won, over=over), new_tile)
    _pin_badges(picture, board.size, won, over)
    return as_png(picture)
