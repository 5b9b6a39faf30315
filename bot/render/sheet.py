"""A dark sheet to draw figures on. It takes digits, and no words: those would need translating."""

from PIL import Image, ImageDraw

from bot.render.lettering import lettering
from bot.render.picture import as_png
from bot.render.themes import Colour, blend

PAPER = (30, 32, 38)
INK = (240, 241, 245)
GOLD = (237, 194, 46)
FAINT = blend(PAPER, INK, 0.65)
RULE = blend(PAPER, INK, 0.14)


class Sheet:
    """Drawn at twice the size and reduced, which smooths the edges."""

    def __init__(self, width: int, height: int) -> None:
        self._picture = Image.new("RGB", (width, height), PAPER)
        self.pen = ImageDraw.Draw(self._picture)

    def write(
        self, digits: str, x: float, y: float, size: int, ink: Colour, align: float = 0.5
    ) -> None:
        """`align` is how much of the text lies to the left of `x`."""
        mask = lettering(digits, size)
        self._picture.paste(ink, (round(x - mask.width * align), round(y - mask.height / 2)), mask)

    def png(self) -> bytes:
        return as_png(self._picture.reduce(2))
