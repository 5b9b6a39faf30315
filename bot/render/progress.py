"""The charts of a player's record."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.render.sheet import FAINT, GOLD, INK, Sheet
from bot.render.themes import Colour, Theme

_WIDTH, _HEIGHT = 1320, 560
_MARGIN, _TOP, _BOTTOM = 40, 90, _HEIGHT - 125
_GREEN = (96, 200, 140)
# More bars than this leave no room for a figure on each.
_ROOMY = 10


class _Bar(NamedTuple):
    height: int
    fill: Colour
    below: str


def _draw(bars: Sequence[_Bar]) -> bytes:
    sheet = Sheet(_WIDTH, _HEIGHT)
    heights = [bar.height for bar in bars]
    highest = max(heights, default=0)
    step = (_WIDTH - 2 * _MARGIN) / max(len(bars), _ROOMY // 2)
    is_roomy = len(bars) <= _ROOMY

    def fitting(digits: str) -> int:
        return min(52, int(1.6 * step / max(len(digits), 1)))

    for at, bar in enumerate(bars):
        middle = _MARGIN + (at + 0.5) * step
        top = _BOTTOM - 8 - (_BOTTOM - _TOP - 8) * bar.height / max(highest, 1)
        sheet.pen.rounded_rectangle(
            (middle - step * 0.4, top, middle + step * 0.4, _BOTTOM), 8, bar.fill, FAINT, 2
        )
        figure = str(bar.height)
        if is_roomy:
            sheet.write(figure, middle, top - 38, fitting(str(highest)), INK)
        elif at == heights.index(highest):
            sheet.write(figure, middle, top - 38, 52, INK, align=at / (len(bars) - 1))
        if bar.below:
            # Crowded figures take turns on two lines, which gives each the room of two bars.
            line = 0 if is_roomy else at % 2
            size = min(46, fitting(bar.below) * (1 if is_roomy else 2))
            sheet.write(bar.below, middle, _BOTTOM + 40 + 48 * line, size, FAINT)
    return sheet.png()


def draw_games(games: Sequence[tuple[int, int]], theme: Theme) -> bytes:
    """A bar for each (score, largest tile), in that tile's colour and above its number."""
    fills = theme.fills
    return _draw(
        [
            _Bar(score, fills[min(tile.bit_length(), len(fills)) - 1], str(tile))
            for score, tile in games
        ]
    )


def draw_dailies(dailies: Sequence[tuple[int, int | None]]) -> bytes:
    """A bar for each (tally, place), above the place. A first place is gold."""
    return _draw(
        [_Bar(tally, GOLD if place == 1 else _GREEN, str(place or "")) for tally, place in dailies]
    )
