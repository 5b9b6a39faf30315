"""A chart as part of a card."""

from collections.abc import Callable

from bot.game.models import BoardStyle, Preferences
from cogs._kit.cards import Part, Upload


def chart(
    name: str, draw: Callable[[], bytes], legend: str, text: str, preferences: Preferences
) -> list[Part]:
    """`text` says what the picture shows, for those who do not see it."""
    if preferences.style is not BoardStyle.PICTURE:
        return [text]
    return [f"-# {legend}", Upload(f"{name}.png", draw, lambda: text, alt=text)]
