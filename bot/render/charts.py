"""The two charts: a player's recent scores, and how a game's position held up."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.render.lettering import lettering
from bot.render.picture import as_png
from bot.render.themes import Theme, blend

# Drawn at twice the size and reduced, which smooths the lines.
WIDTH, HEIGHT = 1320, 840
LEFT, TOP, RIGHT, BOTTOM = 60, 170, WIDTH - 60, HEIGHT - 110
LABEL = 50
PAPER = (30, 32, 38)
INK = (240, 241, 245)
FAINT = blend(PAPER, INK, 0.6)
RULE = blend(PAPER, INK, 0.16)
LINE = (96, 200, 140)
MARK = (214, 58, 48)


class _Chart:
    def __init__(self, title: str) -> None:
        self.picture = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
        self.pen = ImageDraw.Draw(self.picture)
        self.write(title, LEFT, 70, 64, INK, align=0)
        self.pen.line((LEFT, BOTTOM, RIGHT, BOTTOM), RULE, 4)

    def write(
        self, text: str, x: float, y: float, size: int, ink: tuple[int, ...], align: float = 0.5
    ) -> None:
        mask = lettering(text, size)
        self.picture.paste(ink, (round(x - mask.width * align), round(y - mask.height / 2)), mask)

    def png(self) -> bytes:
        return as_png(self.picture.reduce(2))


def _compact(score: int) -> str:
    if score < 1000:
        return str(score)
    amount, unit = (score / 1e3, "k") if score < 999_500 else (score / 1e6, "M")
    return f"{amount:.{1 if amount < 9.95 else 0}f}{unit}"


def draw_scores(games: Sequence[tuple[int, int]], size: int, theme: Theme) -> bytes:
    """A bar for each (score, largest tile), oldest first, in that tile's colour."""
    chart = _Chart(f"Recent scores, {size} by {size}")
    highest = max(1, *(score for score, _ in games))
    step = (RIGHT - LEFT) / max(len(games), 5)
    for place, (score, largest_tile) in enumerate(games):
        middle = LEFT + (place + 0.5) * step
        top = BOTTOM - 6 - (BOTTOM - TOP - 40) * score / highest
        fill = theme.fills[min(largest_tile.bit_length(), len(theme.fills)) - 1]
        chart.pen.rounded_rectangle(
            (middle - step * 0.4, top, middle + step * 0.4, BOTTOM), 8, fill
        )
        chart.write(_compact(score), middle, top - 34, 42, INK)
    chart.write(
        "Oldest first, in the colour of the largest tile", LEFT, BOTTOM + 56, LABEL, FAINT, 0
    )
    return chart.png()


def draw_outlook(outlook: Sequence[float], marked: Sequence[int]) -> bytes:
    """A line through each move's outlook, from 0 to 1, with numbered marks on some moves."""
    chart = _Chart("How the position held up")
    points = [
        (LEFT + (RIGHT - LEFT) * move / (len(outlook) - 1), BOTTOM - (BOTTOM - TOP) * level)
        for move, level in enumerate(outlook)
    ]
    chart.pen.polygon([(LEFT, BOTTOM), *points, (RIGHT, BOTTOM)], blend(PAPER, LINE, 0.22))
    chart.pen.line((LEFT, TOP, RIGHT, TOP), RULE, 3)
    chart.pen.line(points, LINE, 5)
    chart.write("Strong", RIGHT, TOP - 32, LABEL, FAINT, align=1)
    chart.write("Lost", LEFT + 14, BOTTOM - 34, LABEL, FAINT, align=0)
    chart.write("Start", LEFT, BOTTOM + 56, LABEL, FAINT, align=0)
    chart.write(f"Move {len(outlook) - 1:,}", RIGHT, BOTTOM + 56, LABEL, FAINT, align=1)
    for number, move in reversed(list(enumerate(marked, start=1))):
        x, y = points[move]
        chart.pen.ellipse((x - 32, y - 32, x + 32, y + 32), MARK, PAPER, 4)
        chart.write(str(number), x, y, 42, INK)
    return chart.png()
