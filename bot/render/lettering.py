"""Smooth text in Clear Sans Bold, the face of the original game."""

from functools import lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

# It has printable ASCII and little else.
FONT = files("bot.render") / "font" / "ClearSans-Bold.ttf"
# Shapes are drawn this many times too large and then reduced, which smooths their edges.
OVERSAMPLE = 4


@lru_cache(maxsize=512)
def _glyph(character: str, height: int) -> Image.Image:
    size = height * OVERSAMPLE
    font = ImageFont.truetype(BytesIO(FONT.read_bytes()), size)
    mask = Image.new("L", (round(font.getlength(character)), round(size * 1.3)))
    ImageDraw.Draw(mask).text((0, size), character, fill=255, font=font, anchor="ls")
    return mask


def lettering(text: str, height: int) -> Image.Image:
    """A mask of `text`, with its digits centred between top and bottom."""
    glyphs = [_glyph(character, height) for character in text]
    mask = Image.new("L", (sum(glyph.width for glyph in glyphs), glyphs[0].height))
    left = 0
    for glyph in glyphs:
        mask.paste(glyph, (left, 0))
        left += glyph.width
    return mask.reduce(OVERSAMPLE)
