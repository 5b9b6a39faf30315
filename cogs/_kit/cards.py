"""A card: one message, which can be sent with its pictures or without."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import NamedTuple

import discord

from bot.common.batch_executor import BatchExecutor
from bot.game.models import GameSlot
from bot.i18n.text import say
from cogs._kit.components import UNPROMPTED_ID, Component, Layout, button, file, gallery, row, text
from cogs._kit.custom_ids import Cancel, CustomId

GOLD, GREEN, RED, GREY = 0xEDC22E, 0x3BA55D, 0xD83C3E, 0x80848E


def _executor(name: str) -> BatchExecutor[[]]:
    # Off the event loop, so that slow drawing cannot delay an acknowledgement, and not in the
    # loop's own executor, which the network needs for looking up names.
    thread = ThreadPoolExecutor(1, name)
    return BatchExecutor(lambda work: asyncio.get_running_loop().run_in_executor(thread, work))


# Apart, so that no board waits for a chart or an export.
BOARDS, EXTRAS = _executor("boards"), _executor("extras")


class Upload(NamedTuple):
    name: str
    # The file, or how to draw it.
    content: bytes | Callable[[], bytes]
    # What stands in its place where it cannot be uploaded.
    instead: Callable[[], str]
    # A picture has alt text. Anything else is offered as a download.
    alt: str | None = None
    # None for what is drawn more quickly than it could be handed to a thread.
    executor: BatchExecutor[[]] | None = EXTRAS


Part = str | Component | Upload


class Payload(NamedTuple):
    view: Layout
    files: list[discord.File]


class Card:
    def __init__(
        self,
        *parts: Part | None,
        accent: int | None = None,
        stamp: int | None = None,
        slot: GameSlot | None = None,
    ) -> None:
        """A board's card has its slot, and its position's stamp, which comes back with a click."""
        self.slot = slot
        # For an edit that answers no click, and so may land just before one that was not for it.
        self.is_unprompted = False
        self._stamp = stamp
        self._parts = parts
        self._accent = accent

    async def render(self, *, uploads: bool) -> Payload:
        components = []
        files = []
        for part in self._parts:
            if isinstance(part, Upload) and uploads:
                content = part.content
                if callable(content):
                    content = await part.executor.run(content) if part.executor else content()
                files.append(discord.File(BytesIO(content), part.name))
                components.append(gallery(part.name, part.alt) if part.alt else file(part.name))
            elif isinstance(part, Upload):
                components.append(text(part.instead()))
            elif part is not None:
                components.append(text(part) if isinstance(part, str) else part)
        if self.is_unprompted:
            components[0] = {**components[0], "id": UNPROMPTED_ID}
        return Payload(Layout(components, self._accent, self._stamp), files)


def confirmation(question: str, label: str, action: CustomId, heading: str | None = None) -> Card:
    """Cancel is alone in the last row, where a second tap on the button that asked would land."""
    confirm = row(button(label, action, discord.ButtonStyle.danger))
    return Card(heading, question, confirm, row(button(say("Cancel"), Cancel())), accent=RED)
