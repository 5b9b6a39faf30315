"""A board's arrows, laid out as on a keyboard."""

from functools import lru_cache

from discord import ButtonStyle

from bot.engine.board import Direction
from bot.game.models import GameSlot
from bot.i18n.language import Language
from bot.i18n.moves import direction_name
from cogs._board.buttons import Arrow, Spacer
from cogs._kit.components import Component, button, emoji_button, row

ARROWS = {
    Direction.LEFT: "⬅️",
    Direction.UP: "⬆️",
    Direction.DOWN: "⬇️",
    Direction.RIGHT: "➡️",
}
# An emoji, so that it is exactly as wide as an arrow.
SPACER = emoji_button("▪️", Spacer(), ButtonStyle.secondary, enabled=False)


@lru_cache(maxsize=1024)
def pad(
    slot: GameSlot, hint: Direction | None, enabled: bool, labelled_in: Language | None
) -> tuple[Component, Component]:
    """The two rows. `labelled_in` is the current language, to have words and not emoji."""

    def arrow(direction: Direction) -> Component:
        action = Arrow(slot, direction)
        style = ButtonStyle.success if direction is hint else ButtonStyle.primary
        if labelled_in:
            return button(direction_name(direction), action, style, enabled=enabled)
        return emoji_button(ARROWS[direction], action, style, enabled=enabled)

    left, up, down, right = map(arrow, ARROWS)
    return row(SPACER, up), row(left, down, right)
