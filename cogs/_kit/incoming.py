"""Reading what came with a click: its id, its choice, and the message as the player saw it."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from itertools import islice
from typing import Any

import discord

from bot.common.errors import Refusal
from bot.game.errors import PlayReason
from cogs._kit.components import UNPROMPTED_ID

_ENTRY_POINT = 4
# For an edit to reach a phone, and for someone who did not expect it to notice.
_UNSEEN = timedelta(seconds=2)


def _data(interaction: discord.Interaction) -> Any:
    return interaction.data or {}


def walk(components: Iterable[object]) -> Iterator[object]:
    for component in components:
        yield component
        if isinstance(component, discord.SectionComponent):
            yield component.accessory
        yield from walk(getattr(component, "children", ()))


def _components(interaction: discord.Interaction) -> Iterator[object]:
    return walk(interaction.message.components if interaction.message else ())


def custom_id(interaction: discord.Interaction) -> str:
    return str(_data(interaction).get("custom_id"))


def is_entry_point(interaction: discord.Interaction) -> bool:
    """Whether it is the command that launches an Activity, which discord.py has no name for."""
    is_command = interaction.type is discord.InteractionType.application_command
    return is_command and _data(interaction).get("type") == _ENTRY_POINT


def is_offered(interaction: discord.Interaction) -> bool:
    """Whether the clicked id is really on the message, and so was put there by the bot."""
    clicked = custom_id(interaction)
    return any(getattr(part, "custom_id", None) == clicked for part in _components(interaction))


def _has_just_changed(interaction: discord.Interaction) -> bool:
    """Discord sends a click with the message as it is by then, and not as the phone showed it."""
    message = interaction.message
    ids = (getattr(part, "id", None) for part in islice(_components(interaction), 2))
    if message is None or UNPROMPTED_ID not in ids:
        return False
    return not message.edited_at or interaction.created_at - message.edited_at < _UNSEEN


def stamp(interaction: discord.Interaction) -> int:
    """The stamp of the position on the message. It is 0 if unseen, or from version 1.0."""
    if _has_just_changed(interaction):
        return 0
    card = next(_components(interaction), None)
    return getattr(card, "id", None) or 0


def shown_texts(interaction: discord.Interaction) -> list[str]:
    parts = _components(interaction)
    return [part.content for part in parts if isinstance(part, discord.TextDisplay)]


def choice(interaction: discord.Interaction) -> str:
    """What was picked from a menu. It has to be one of the menu's own options."""
    menu_id = custom_id(interaction)
    options = [
        option.value
        for part in _components(interaction)
        if isinstance(part, discord.SelectMenu) and part.custom_id == menu_id
        for option in part.options
    ]
    for value in _data(interaction).get("values", ()):
        if value in options:
            return str(value)
    raise Refusal(PlayReason.NOT_A_CHOICE)


def typed_text(interaction: discord.Interaction) -> str:
    """The text in a modal's one labelled field."""
    fields = _data(interaction).get("components", ())
    return "".join(field.get("component", {}).get("value") or "" for field in fields)
