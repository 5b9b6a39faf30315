"""Smooth bold text, from the font that comes inside Pillow."""

from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

# Shapes are drawn this many times too large and then reduced, which smooths their edges.
OVERSAMPLE = 4


@lru_cache(maxsize=512)
def _glyph(character: str, height: int) -> Image.Image:
    size = height * OVERSAMPLE
    font = ImageFont.load_default(size)
    # The font has one weight. An outline makes it bold, and needs the extra spacing.
    stroke = round(size / 32)
    mask = Image.new("L", (round(font.getlength(character)) + 2 * stroke, round(size * 1.3)))
    ImageDraw.Draw(mask).text(
        (stroke, size), character, fill=255, font=font, anchor="ls", stroke_width=stroke
    )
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
