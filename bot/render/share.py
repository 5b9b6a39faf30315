"""How a daily went, as a square for each move. It shows how clear the board was, and no tile."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.challenge import CHALLENGE_MOVES
from bot.render.sheet import FAINT, GOLD, INK, PAPER, RULE, Sheet
from bot.render.themes import Colour

_ROW = 10
_STEP, _MARGIN, _PANEL = 84, 60, 620
_HEIGHT = _ROW * _STEP + 2 * _MARGIN


class _Band(NamedTuple):
    fewest_empty: int
    emoji: str
    fill: Colour
    # A crowded board's square is also smaller, for those who cannot tell the colours apart.
    side: int


# A good player has about seven empty cells.
_BANDS = (
    _Band(8, "🟩", (84, 200, 120), 76),
    _Band(6, "🟨", (245, 208, 66), 64),
    _Band(4, "🟧", (240, 138, 48), 50),
    _Band(0, "🟥", (226, 68, 60), 36),
)
_UNPLAYED = _Band(0, "⬛", RULE, 20)
# Around its middle, in pixels.
_FLAME = (
    *((4, -62), (14, -38), (32, -18), (44, 6), (45, 26), (36, 46), (20, 57), (0, 61), (-20, 57)),
    *((-36, 46), (-45, 26), (-43, 4), (-30, -22), (-19, -4), (-17, -24), (-10, -44)),
)


def _bands(empty_cells: Sequence[int]) -> list[_Band]:
    played = [next(b for b in _BANDS if empty >= b.fewest_empty) for empty in empty_cells]
    return played + [_UNPLAYED] * (CHALLENGE_MOVES - len(played))


def share_emoji(empty_cells: Sequence[int]) -> str:
    """The picture's squares, for where there can be no picture."""
    squares = "".join(band.emoji for band in _bands(empty_cells))
    return "\n".join(squares[first : first + _ROW] for first in range(0, len(squares), _ROW))


def _podium(sheet: Sheet, x: int, y: int) -> None:
    for left, height, fill in ((-57, 66, FAINT), (-18, 104, GOLD), (21, 44, FAINT)):
        sheet.pen.rounded_rectangle((x + left, y + 52 - height, x + left + 36, y + 52), 5, fill)


def _flame(sheet: Sheet, x: int, y: int) -> None:
    sheet.pen.polygon([(x + across, y + down) for across, down in _FLAME], _BANDS[2].fill)
    sheet.pen.ellipse((x - 19, y + 10, x + 19, y + 54), _BANDS[1].fill)


def draw_share(empty_cells: Sequence[int], tally: int, place: int | None, streak: int) -> bytes:
    """A PNG of the empty cells after each move, in rows of ten, beside the result."""
    sheet = Sheet(_PANEL + _HEIGHT - _MARGIN, _HEIGHT)
    for move, band in enumerate(_bands(empty_cells)):
        row, column = divmod(move, _ROW)
        inset = (_STEP - band.side) // 2
        x, y = _PANEL + column * _STEP + inset, _MARGIN + row * _STEP + inset
        sheet.pen.rounded_rectangle((x, y, x + band.side, y + band.side), band.side // 5, band.fill)
    sheet.pen.rounded_rectangle((_MARGIN, _MARGIN + 4, _MARGIN + 250, _MARGIN + 124), 18, GOLD)
    sheet.write("2048", _MARGIN + 125, _MARGIN + 64, 84, PAPER)
    sheet.write(str(tally), _MARGIN - 6, 380, min(250, 860 // len(str(tally))), INK, align=0)
    badges = [(icon, figure) for icon, figure in ((_flame, streak), (_podium, place)) if figure]
    for line, (icon, figure) in enumerate(badges):
        y = _HEIGHT - _MARGIN - 66 - 170 * line
        icon(sheet, _MARGIN + 58, y)
        sheet.write(str(figure), _MARGIN + 150, y, 120, INK, align=0)
    return sheet.png()
