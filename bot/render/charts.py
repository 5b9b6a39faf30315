"""Charts of how a position held up, and of two games side by side.

They have no words, since the font has no letters for most languages: a message gives the legend.
"""

from collections.abc import Sequence

from PIL import ImageDraw

from bot.render.sheet import FAINT, INK, PAPER, RULE, Sheet
from bot.render.themes import Colour, blend

WIDTH, HEIGHT = 1320, 840
LEFT, TOP, RIGHT, BOTTOM = 60, 170, WIDTH - 60, HEIGHT - 110
LABEL = 50
LINE = (96, 200, 140)
MARK = (214, 58, 48)

# Those of the 🟦 and 🟧 in a legend.
_MINE, _THEIRS = (85, 172, 238), (244, 144, 12)
_MARK_RADIUS = 48
_MARK_ROW = 80

# From one number of moves made to another.
_Span = tuple[int, int]


class _Chart(Sheet):
    """A game's moves run from left to right."""

    def __init__(self, moves: int) -> None:
        super().__init__(WIDTH, HEIGHT)
        self._moves = max(moves, 1)

    def x_of(self, move: int) -> float:
        return LEFT + (RIGHT - LEFT) * move / self._moves

    def plot(self, levels: Sequence[float], base: float, top: float) -> list[tuple[float, float]]:
        return [(self.x_of(move), base + (top - base) * level) for move, level in enumerate(levels)]

    def shade(self, span: _Span, top: float, colour: Colour) -> None:
        left, right = map(self.x_of, span)
        modal = (min(left, right - 12), top, right, BOTTOM)
        ImageDraw.Draw(self._picture, "RGBA").rectangle(modal, (*colour, 70))

    def number_the_moves(self) -> None:
        self.pen.line((LEFT, BOTTOM, RIGHT, BOTTOM), RULE, 4)
        for move, align in {self._moves // 2: 0.5, 0: 0, self._moves: 1}.items():
            self.write(str(move), self.x_of(move), BOTTOM + 56, LABEL, FAINT, align)


def _spread(places: Sequence[float], apart: float) -> list[float]:
    """The places, moved just enough to be clear of each other and of the right edge."""
    spread = list(places)
    order = sorted(range(len(spread)), key=spread.__getitem__)
    edge = float(LEFT)
    for index in order:
        spread[index] = max(spread[index], edge)
        edge = spread[index] + apart
    edge = RIGHT
    for index in reversed(order):
        spread[index] = min(spread[index], edge)
        edge = spread[index] - apart
    return spread


def draw_outlook(
    outlook: Sequence[float], marked: Sequence[int], stretch: _Span | None = None
) -> bytes:
    """A line through each move's outlook, from 0 to 1, with numbered marks on some moves."""
    chart = _Chart(len(outlook) - 1)
    points = chart.plot(outlook, BOTTOM, TOP)
    chart.pen.polygon([(LEFT, BOTTOM), *points, (RIGHT, BOTTOM)], blend(PAPER, LINE, 0.22))
    if stretch:
        chart.shade(stretch, TOP, MARK)
    chart.number_the_moves()
    chart.pen.line(points, LINE, 5)
    # Mistakes come in clusters, so their numbers stand in a row above, each on a leader.
    places = _spread([points[move][0] for move in marked], 2.3 * _MARK_RADIUS)
    for number, (move, place) in enumerate(zip(marked, places, strict=True), start=1):
        x, y = points[move]
        chart.pen.line([(place, _MARK_ROW + _MARK_RADIUS), (x, TOP - 6), (x, y)], FAINT, 4)
        chart.pen.circle((x, y), 13, MARK, INK, 3)
        chart.pen.circle((place, _MARK_ROW), _MARK_RADIUS, MARK)
        chart.write(str(number), place, _MARK_ROW, 66, INK)
    return chart.png()


def draw_comparison(
    mine: Sequence[int], theirs: Sequence[int] = (), swing: _Span | None = None
) -> bytes:
    """Points after each move. Below two games' lines, which run close, is the gap between them."""
    chart = _Chart(len(mine) - 1)
    top, base = 50, 400 if theirs else BOTTOM
    if swing:
        chart.shade(swing, top, FAINT)
    chart.number_the_moves()
    chart.pen.line((LEFT, base, RIGHT, base), RULE, 4)
    most = max(1, *mine, *theirs)
    for points, colour in ((theirs, _THEIRS), (mine, _MINE)):
        if points:
            chart.pen.line(chart.plot([n / most for n in points], base, top), colour, 8, "curve")
            y = top + (24 if points is mine else 96)
            chart.write(str(points[-1]), LEFT, y, 64, colour, align=0)
    if theirs:
        _draw_gap(chart, [a - b for a, b in zip(mine, theirs, strict=True)], base + 50)
    return chart.png()


def _draw_gap(chart: _Chart, gaps: Sequence[int], top: float) -> None:
    """A bar a move, in the colour of whoever was ahead."""
    most_ahead, most_behind = max(gaps), min(gaps)
    scale = (BOTTOM - 20 - top) / max(most_ahead - most_behind, 1)
    level = top + most_ahead * scale
    for move, gap in enumerate(gaps[1:]):
        upper, lower = sorted((level, level - gap * scale))
        modal = (chart.x_of(move), upper, chart.x_of(move + 1), lower)
        chart.pen.rectangle(modal, _MINE if gap > 0 else _THEIRS)
    chart.pen.line((LEFT, level, RIGHT, level), FAINT, 4)
