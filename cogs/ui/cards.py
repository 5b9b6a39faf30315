"""A card: one Components V2 message, which can be sent with its pictures or without."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import NamedTuple

import discord
from discord import ButtonStyle, ui

from cogs.ui.actions import Action, Cancel

Item = ui.Item[ui.LayoutView]
Button = ui.Button[ui.LayoutView]

GOLD, GREEN, RED, GREY = 0xEDC22E, 0x3BA55D, 0xD83C3E, 0x80848E

# Off the event loop, so that slow drawing cannot delay an acknowledgement, and not in the loop's
# own executor, which the network needs for looking up names.
_studio = ThreadPoolExecutor(2, "drawing")


class Picture(NamedTuple):
    name: str
    alt: str
    draw: Callable[[], bytes]
    # What stands in its place where it cannot be uploaded.
    text: str


class Download(NamedTuple):
    name: str
    write: Callable[[], bytes]
    text: str


Part = str | Item | Picture | Download


class Message(NamedTuple):
    view: ui.LayoutView
    files: list[discord.File]


class Card:
    def __init__(self, *parts: Part | None, accent: int | None = None) -> None:
        self._parts = [part for part in parts if part is not None]
        self._accent = accent

    async def render(self, *, uploads: bool) -> Message:
        items: list[Item] = []
        files = []
        for part in self._parts:
            if isinstance(part, str):
                items.append(ui.TextDisplay(part))
            elif isinstance(part, ui.Item):
                items.append(part)
            elif not uploads:
                items.append(ui.TextDisplay(part.text))
            elif isinstance(part, Picture):
                files.append(await _file(part.name, part.draw))
                media = discord.MediaGalleryItem(f"attachment://{part.name}", description=part.alt)
                items.append(ui.MediaGallery(media))
            else:
                files.append(await _file(part.name, part.write))
                items.append(ui.File(f"attachment://{part.name}"))
        view = ui.LayoutView(timeout=None)
        view.add_item(ui.Container(*items, accent_colour=self._accent))
        # Clicks are routed by custom_id. discord.py keeps every view that is not stopped.
        view.stop()
        return Message(view, files)


async def _file(name: str, make: Callable[[], bytes]) -> discord.File:
    content = await asyncio.get_running_loop().run_in_executor(_studio, make)
    return discord.File(BytesIO(content), name)


def button(
    label: str, action: Action, style: ButtonStyle = ButtonStyle.secondary, *, enabled: bool = True
) -> Button:
    return ui.Button(label=label, custom_id=action.custom_id, style=style, disabled=not enabled)


def row(*items: Item) -> Item:
    return ui.ActionRow(*items)


def menu(action: Action, labels: Mapping[str, str], chosen: str | None, prompt: str = "") -> Item:
    """A menu of `labels`, which are keyed by the value that picking each one sends."""
    options = [
        discord.SelectOption(label=label, value=value, default=value == chosen)
        for value, label in labels.items()
    ]
    return row(ui.Select(custom_id=action.custom_id, options=options, placeholder=prompt or None))


def confirmation(question: str, label: str, action: Action) -> Card:
    buttons = row(button(label, action, ButtonStyle.danger), button("Cancel", Cancel()))
    return Card(question, buttons, accent=RED)
