"""A board as a picture."""

from functools import cache
from io import BytesIO

from PIL import Image

from bot.engine.board import Board, Direction
from bot.render.lettering import lettering
from bot.render.themes import Theme
from bot.render.tiles import BACKGROUND, palette, tile

PICTURE_SIDE = 480
CAPTION_HEIGHT = 60
WORSE, BETTER = (178, 45, 38), (36, 122, 66)


@cache
def layout(size: int, width: int) -> tuple[int, list[tuple[int, int]]]:
    """The side of a tile, and the top left corner of each cell."""
    gap = width // (10 * size)
    side = (width - gap * (size + 1)) // size
    margin = (width - size * side - (size - 1) * gap) // 2
    offsets = [margin + step * (side + gap) for step in range(size)]
    return side, [(x, y) for y in offsets for x in offsets]


@cache
def _empty_board(size: int) -> Image.Image:
    picture = Image.new("P", (PICTURE_SIDE, PICTURE_SIDE), BACKGROUND)
    side, corners = layout(size, PICTURE_SIDE)
    for corner in corners:
        picture.paste(tile(0, side, False), corner)
    return picture


def _board(board: Board, theme: Theme, new_tile: int | None) -> Image.Image:
    picture = _empty_board(board.size).copy()
    side, corners = layout(board.size, PICTURE_SIDE)
    for cell, rank in enumerate(board.ranks):
        if rank:
            picture.paste(tile(rank, side, cell == new_tile), corners[cell])
    picture.putpalette(palette(theme))
    return picture


def as_png(picture: Image.Image) -> bytes:
    png = BytesIO()
    # The fastest level for a board. Level 1 is slower, and makes half as much again.
    picture.save(png, "PNG", compress_level=2)
    return png.getvalue()


def draw_board(board: Board, theme: Theme, new_tile: int | None = None) -> bytes:
    """A PNG of the board, with a ring on the new tile."""
    return as_png(_board(board, theme, new_tile))


def draw_advice(board: Board, theme: Theme, played: Direction, better: Direction) -> bytes:
    """A PNG of the board, above the move that was played and the better one."""
    picture = Image.new("RGB", (PICTURE_SIDE, PICTURE_SIDE + CAPTION_HEIGHT))
    picture.paste(_board(board, theme, None))
    half = PICTURE_SIDE // 2
    for left, fill, text in (
        (0, WORSE, f"Played: {played.word}"),
        (half, BETTER, f"Better: {better.word}"),
    ):
        picture.paste(fill, (left, PICTURE_SIDE, left + half, picture.height))
        mask = lettering(text, CAPTION_HEIGHT // 2)
        corner = (
            left + (half - mask.width) // 2,
            PICTURE_SIDE + (CAPTION_HEIGHT - mask.height) // 2,
        )
        picture.paste("white", corner, mask)
    return as_png(picture)
