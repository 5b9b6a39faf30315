"""Tiles, drawn once and kept. All share one palette, so a board needs no colour conversion."""

from functools import cache, lru_cache

from PIL import Image, ImageChops, ImageDraw

from bot.engine.board import tile_of
from bot.render.lettering import OVERSAMPLE, lettering
from bot.render.text import short_label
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


@cache
def palette(theme: Theme) -> bytes:
    shades = []
    for fill in theme.fills:
        ink = theme.ink_on(fill)
        shades += [blend(theme.background, fill, n / EDGE_SHADES) for n in range(EDGE_SHADES)]
        shades += [blend(fill, ink, n / INK_SHADES) for n in range(INK_SHADES + 1)]
    return bytes(channel for shade in shades for channel in shade)


def _rounded(width: int, height: int, inset: int = 0, outline: int = 0) -> Image.Image:
    mask = Image.new("L", (width * OVERSAMPLE, height * OVERSAMPLE))
    edge = inset * OVERSAMPLE
    ImageDraw.Draw(mask).rounded_rectangle(
        (edge, edge, mask.width - 1 - edge, mask.height - 1 - edge),
        radius=min(mask.size) // 14 - edge // 2,
        fill=None if outline else 255,
        outline=255,
        width=outline * OVERSAMPLE,
    )
    return mask.reduce(OVERSAMPLE)


def _fitted(text: str, width: int, height: int) -> Image.Image:
    """A mask with `text` in its middle, as large as fits."""
    size = height * 45 // 100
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
        ink.paste(255, mask=_rounded(side, side, inset=side // 18, outline=max(side // 32, 2)))
    # Only the larger boards get past 131072. Their colours start again from the 8 tile's.
    run = rank if rank <= 17 else 3 + (rank - 18) % 15
    return _plate(run, _rounded(side, side), ink)


def banner(text: str, width: int, height: int) -> Image.Image:
    """A line of text on the empty cell's colour."""
    return _plate(0, Image.new("L", (width, height), 255), _fitted(text, width, height))
