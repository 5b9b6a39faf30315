"""The pictures' themes as a style sheet, with the page's own colours worked out from each."""

from bot.engine.board import SIZES
from bot.render.themes import THEMES, Colour, Theme, blend, contrast
from bot.render.tiles import fill_of

_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
_GOLD = (237, 194, 46)
# For a hint.
_DEEP_GREEN, _BRIGHT_GREEN = (22, 110, 66), (87, 242, 135)
_HIGHEST_RANK = SIZES[-1] ** 2 + 1


def page_colours(theme: Theme) -> dict[str, Colour]:
    is_light = contrast(theme.background, _BLACK) > contrast(theme.background, _WHITE)
    page = blend(theme.fills[1], _WHITE, 0.5) if is_light else blend(theme.background, _BLACK, 0.6)
    text = theme.ink_on(page)
    mark = _DEEP_GREEN if is_light else _BRIGHT_GREEN
    return {
        "page": page,
        "text": text,
        "soft": blend(page, text, 0.12),
        "edge": blend(page, text, 0.3),
        "board": theme.background,
        "cell": theme.fills[0],
        "gold": _GOLD,
        "on-gold": theme.ink_on(_GOLD),
        "mark": mark,
        "on-mark": theme.ink_on(mark),
    }


def _rule(selector: str, colours: dict[str, Colour]) -> str:
    values = ";".join(f"--{name}:#{bytes(colour).hex()}" for name, colour in colours.items())
    return f"{selector}{{{values}}}"


def style_sheet() -> str:
    rules = []
    for name, theme in THEMES.items():
        root = f':root[data-theme="{name}"]'
        rules.append(_rule(root, page_colours(theme)))
        for rank in range(1, _HIGHEST_RANK + 1):
            fill = theme.fills[fill_of(rank)]
            colours = {"fill": fill, "ink": theme.ink_on(fill)}
            rules.append(_rule(f'{root} [data-rank="{rank}"]', colours))
    return "\n".join(rules)
