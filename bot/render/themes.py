"""The colours of each theme."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache

from PIL import ImageColor

Colour = tuple[int, ...]

_WON_BACKGROUND = (22, 110, 66)
_OVER_BACKGROUND = (44, 42, 42)


class ThemeName(StrEnum):
    """Stored: never change a value."""

    CLASSIC = "classic"
    DARK = "dark"
    CONTRAST = "contrast"
    RAINBOW = "rainbow"


def _luminance(colour: Colour) -> float:
    red, green, blue = (
        level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4
        for level in (channel / 255 for channel in colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: Colour, other: Colour) -> float:
    """The contrast ratio, as WCAG 2 defines it."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def blend(start: Colour, end: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(start, end, strict=True))


@dataclass(frozen=True, eq=False)
class Theme:
    background: Colour
    # By rank: the empty cell, then the tiles from 2 to 131072.
    fills: tuple[Colour, ...]
    inks: tuple[Colour, ...]

    def ink_on(self, fill: Colour) -> Colour:
        return max(self.inks, key=lambda ink: contrast(ink, fill))


def _faded(colour: Colour) -> Colour:
    """Greyer but as bright, so that a number stands out from it as well as before."""
    grey = round(255 * _luminance(colour) ** (1 / 2.2))
    return blend(colour, (grey, grey, grey), 0.55)


@cache
def at_outcome(theme: Theme, *, won: bool, over: bool) -> Theme:
    """The theme as a win or the game's end changes it."""
    if over:
        theme = Theme(_OVER_BACKGROUND, tuple(map(_faded, theme.fills)), theme.inks)
    return replace(theme, background=_WON_BACKGROUND) if won else theme


def _theme(background: str, inks: str, fills: str) -> Theme:
    def colours(codes: str) -> tuple[Colour, ...]:
        return tuple(ImageColor.getrgb(f"#{code}") for code in codes.split())

    return Theme(colours(background)[0], colours(fills), colours(inks))


THEMES = {
    # Cream, orange and red, then gold that deepens up to 2048.
    ThemeName.CLASSIC: _theme(
        background="a39485",
        inks="54483c ffffff",
        fills="bdb0a2 f6efe7 efdab2 f5b37a ea722c e5574c c92a14 faeb96 f7db64 "
        "f9cb28 eda816 cb8500 3c3a32 701c45 b03a8c 7d4fc9 37429f 1f74b8",
    ),
    ThemeName.RAINBOW: _theme(
        background="a39485",
        inks="4a3f35 ffffff",
        fills="bdb0a2 f6efe7 f0d9a8 f7b377 e0702a e05a63 c42f1c f7e26b b9d350 "
        "3f9b4f 168a8c ffbb00 2f80dd 37429f 8a55d6 cc459f 701c45 22252e",
    ),
    ThemeName.DARK: _theme(
        background="16181d",
        inks="14161a f5f6fa",
        fills="252932 4b5468 33608f 1f8a80 2b7a34 98a832 d98a2b c4502e a62445 "
        "d661b0 7a3fc4 ffd23f 4a5cf0 62c3f5 7fe6b0 f7b3a3 cbb8ff fafafa",
    ),
    ThemeName.CONTRAST: _theme(
        background="000000",
        inks="000000 ffffff",
        fills="262626 ffffff ffee33 ff9d2e b00020 7fdbff 0033cc 4dff6a 00611f "
        "ff9ee8 6a00b8 ffc800 00e0c0 6b3a00 b9a8ff 9c0070 c9d6a3 004f66",
    ),
}
