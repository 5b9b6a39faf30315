"""Components V2, as the JSON that Discord takes.

Not discord.ui's classes: they exist to receive clicks, which are routed by id here, and building
them for every move costs more than the move.
"""

from collections.abc import Mapping
from typing import Any

from discord import ButtonStyle, ComponentType, ui

from cogs._kit.custom_ids import CustomId

Component = dict[str, Any]

_ROW = ComponentType.action_row.value
_BUTTON = ComponentType.button.value
_MENU = ComponentType.select.value
_SECTION = ComponentType.section.value
_TEXT = ComponentType.text_display.value
_GALLERY = ComponentType.media_gallery.value
_FILE = ComponentType.file.value
_SEPARATOR = ComponentType.separator.value
_CONTAINER = ComponentType.container.value

# Above the ids that Discord gives to components, and below any stamp.
UNPROMPTED_ID = 1 << 29

LINE: Component = {"type": _SEPARATOR, "divider": True}
GAP: Component = {"type": _SEPARATOR, "divider": False}


def text(content: str) -> Component:
    return {"type": _TEXT, "content": content}


def section(content: str, accessory: Component) -> Component:
    return {"type": _SECTION, "components": [text(content)], "accessory": accessory}


def gallery(file_name: str, alt: str) -> Component:
    item = {"media": {"url": f"attachment://{file_name}"}, "description": alt}
    return {"type": _GALLERY, "items": [item]}


def file(file_name: str) -> Component:
    return {"type": _FILE, "file": {"url": f"attachment://{file_name}"}}


def row(*components: Component) -> Component:
    return {"type": _ROW, "components": list(components)}


def _button(
    content: Component, custom_id: CustomId, style: ButtonStyle, enabled: bool
) -> Component:
    return {
        "type": _BUTTON,
        "custom_id": str(custom_id),
        "style": style.value,
        "disabled": not enabled,
        **content,
    }


def button(
    label: str,
    custom_id: CustomId,
    style: ButtonStyle = ButtonStyle.secondary,
    *,
    enabled: bool = True,
) -> Component:
    return _button({"label": label}, custom_id, style, enabled)


def emoji_button(
    emoji: str, custom_id: CustomId, style: ButtonStyle, *, enabled: bool
) -> Component:
    return _button({"emoji": {"name": emoji}}, custom_id, style, enabled)


def link_button(label: str, url: str) -> Component:
    return {"type": _BUTTON, "style": ButtonStyle.link.value, "label": label, "url": url}


def menu(
    custom_id: CustomId, labels: Mapping[str, str], chosen: str, placeholder: str | None = None
) -> Component:
    """A menu of `labels`, which are keyed by the value that picking each one sends."""
    options = [
        {"label": label, "value": value, "default": value == chosen}
        for value, label in labels.items()
    ]
    unchosen = {"placeholder": placeholder} if placeholder else {}
    return row({"type": _MENU, "custom_id": str(custom_id), "options": options, **unchosen})


class Layout(ui.LayoutView):
    """Hands ready-made components to discord.py, in one container."""

    def __init__(
        self, components: list[Component], accent: int | None, stamp: int | None = None
    ) -> None:
        super().__init__(timeout=None)
        self._container = {"type": _CONTAINER, "components": components, "accent_color": accent}
        if stamp:
            self._container["id"] = stamp
        # discord.py keeps every view that is not stopped.
        self.stop()

    def to_components(self) -> list[Component]:
        return [self._container]

    def has_components_v2(self) -> bool:
        return True
