"""Tiles, drawn once and kept. All share one palette, so a board needs no colour conversion."""

import math
from functools import cache, lru_cache

from PIL import Image, ImageChops, ImageDraw

from bot.engine.board import tile_of
from bot.render.lettering import OVERSAMPLE, lettering
from bot.render.themes import Theme, blend

# Each fill has a run of the palette: from the background up to the fill, and on to its ink.
# More shades, or rounder corners, would make every upload larger.
EDGE_SHADES = 3
INK_SHADES = 3
RUN = EDGE_SHADES + 1 + INK_SHADES
BACKGROUND = 0
UNUSED = 255
# On a tile narrower than this, long numbers are written as 16k.
ROOMY = 72
# The badges' runs follow those of the empty cell and the 17 tiles.
_STAR_RUN, _LOCK_RUN = 18, 19
_BADGE_FILLS = ((255, 214, 51), (255, 255, 255))


def short_label(rank: int) -> str:
    """A tile in four characters at most: 512, 1k, 128k, 1M."""
    thousands, rest = divmod(rank, 10)
    return f"{1 << rest}{' kMGTPE'[thousands]}".strip()


def fill_of(rank: int) -> int:
    """Which of a theme's fills. Past 131072 they start again from the 8 tile's."""
    return rank if rank <= 17 else 3 + (rank - 18) % 15


@cache
def palette(theme: Theme) -> bytes:
    shades = []
    for fill in (*theme.fills, *_BADGE_FILLS):
        ink = theme.ink_on(fill)
        shades += [blend(theme.background, fill, n / EDGE_SHADES) for n in range(EDGE_SHADES)]
        shades += [blend(fill, ink, n / INK_SHADES) for n in range(INK_SHADES + 1)]
    return bytes(channel for shade in shades for channel in shade)


def _canvas(side: int) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    mask = Image.new("L", (side * OVERSAMPLE, side * OVERSAMPLE))
    return mask, ImageDraw.Draw(mask)


def _rounded(side: int) -> Image.Image:
    mask, pen = _canvas(side)
    pen.rounded_rectangle((0, 0, mask.width - 1, mask.height - 1), mask.width // 14, 255)
    return mask.reduce(OVERSAMPLE)


def _disc(side: int) -> Image.Image:
    mask, pen = _canvas(side)
    pen.ellipse((0, 0, mask.width - 1, mask.height - 1), 255)
    return mask.reduce(OVERSAMPLE)


def _fitted(text: str, width: int, height: int) -> Image.Image:
    """A mask with `text` in its middle, as large as fits."""
    size = height * 48 // 100
    room = width * 82 // 100
    size = min(size, size * room // lettering(text, size).width)
    letters = lettering(text, size)
    mask = Image.new("L", (width, height))
    mask.paste(letters, ((width - letters.width) // 2, (height - letters.height) // 2))
    return mask


@cache
def _shades(first: int, steps: int) -> list[int]:
    return [first + round(level * steps / 255) for level in range(256)]


def _plate(run: int, shape: Image.Image, ink: Image.Image) -> Image.Image:
    plate = shape.point(_shades(run * RUN, EDGE_SHADES))
    plate = ImageChops.add(plate, ink.point(_shades(0, INK_SHADES)))
    return Image.frombytes("P", plate.size, plate.tobytes())


@lru_cache(maxsize=512)
def tile(rank: int, side: int, is_new: bool) -> Image.Image:
    """One cell, in palette indexes that suit every theme."""
    ink = Image.new("L", (side, side))
    if rank:
        label = str(tile_of(rank))
        if len(label) > (6 if side >= ROOMY else 4):
            label = short_label(rank)
        ink = _fitted(label, side, side)
    if is_new:
        # Under the number, since a badge may cover a corner.
        dot = _disc(side // 14 + 5)
        ink.paste(dot, ((side - dot.width) // 2, side * 84 // 100 - dot.height // 2))
    return _plate(fill_of(rank), _rounded(side), ink)


def banner(text: str, width: int, height: int) -> Image.Image:
    """A line of text on the empty cell's colour."""
    return _plate(0, Image.new("L", (width, height), 255), _fitted(text, width, height))


def _badge(run: int, shape: Image.Image) -> tuple[Image.Image, Image.Image]:
    shape = shape.reduce(OVERSAMPLE)
    outline = _disc(shape.width).convert("1", dither=Image.Dither.NONE)
    return _plate(run, shape, Image.new("L", shape.size)), outline


@cache
def star(side: int) -> tuple[Image.Image, Image.Image]:
    """The badge of a win, on a disc of the background, and the mask to paste it with."""
    shape, pen = _canvas(side)
    middle = shape.width / 2
    points = [
        (
            middle + reach * math.sin(step * math.pi / 5),
            middle - reach * math.cos(step * math.pi / 5),
        )
        for step, reach in enumerate([middle * 0.88, middle * 0.42] * 5)
    ]
    pen.polygon(points, 255)
    return _badge(_STAR_RUN, shape)


@cache
def padlock(side: int) -> tuple[Image.Image, Image.Image]:
    """Like `star`, for a game that is over."""
    shape, pen = _canvas(side)
    unit = shape.width / 20
    pen.rounded_rectangle(
        [n * unit for n in (6.6, 3.4, 13.4, 14)], 3.4 * unit, width=round(1.5 * unit), outline=255
    )
    pen.rounded_rectangle([n * unit for n in (5, 8.4, 15, 15.6)], unit, 255)
    return _badge(_LOCK_RUN, shape)
