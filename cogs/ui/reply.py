"""Answering one interaction, inside Discord's three seconds whatever else is slow."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import aiohttp
import discord

from bot.errors import Refusal
from bot.records import Visit
from cogs.ui.cards import Card, Message
from cogs.ui.words import name_of

# Half of the deadline. The rest is for the way here and the way back.
PATIENCE = 1.5
SEND_WAIT = 30.0
MISSING_PERMISSION = 50013

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)


class Reply:
    """Sends the answer as the interaction's own response, which takes one request.

    If there is none in time, it acknowledges the interaction, and the answer becomes an edit.
    """

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.visit = Visit(
            interaction.id,
            int(interaction.created_at.timestamp()),
            interaction.user.id,
            name_of(interaction.user),
            interaction.guild_id,
            interaction.channel_id or 0,
        )
        # For the metrics: the seconds to the first response, and the kind of any failure.
        self.answer_time: float | None = None
        self.failure: str | None = None
        self._received = time.perf_counter()
        self._is_thinking = False
        self._stalling: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._stall)

    @property
    def may_upload(self) -> bool:
        # Direct messages always allow files.
        return self.visit.server_id is None or self.interaction.app_permissions.attach_files

    async def update(self, card: Card) -> None:
        """Replace the message that was clicked."""

        async def deliver(message: Message) -> None:
            view, files = message
            if await self._is_first():
                await self.interaction.response.edit_message(view=view, attachments=files)
            else:
                await self.interaction.edit_original_response(view=view, attachments=files)

        await self._deliver(card, deliver)

    async def send(self, card: Card, *, private: bool) -> None:
        """Answer with a new message."""

        async def deliver(message: Message) -> None:
            view, files = message
            if await self._is_first():
                await self.interaction.response.send_message(
                    view=view, files=files, ephemeral=private
                )
            elif self._is_thinking and private:
                await self.interaction.edit_original_response(view=view, attachments=files)
            else:
                if self._is_thinking:
                    # A follow-up would take the private placeholder's place, and stay private.
                    await self.interaction.edit_original_response(content="Sorry for the wait.")
                    self._is_thinking = False
                await self.interaction.followup.send(view=view, files=files, ephemeral=private)
            self._is_thinking = False

        await self._deliver(card, deliver)

    async def acknowledge(self, *, thinking: bool = False) -> None:
        """Answer with nothing, or with a private placeholder that `send` will fill."""
        if await self._is_first():
            await self._defer(thinking)

    async def ask(self, modal: discord.ui.Modal) -> None:
        modal.stop()
        if not await self._is_first():
            raise Refusal("The box can open only when the board has caught up. Try again.")
        await self.interaction.response.send_modal(modal)
        self._note_answer()

    def close(self) -> None:
        self._timer.cancel()

    async def _deliver(self, card: Card, deliver: Callable[[Message], Awaitable[None]]) -> None:
        message = await card.render(uploads=self.may_upload)
        async with asyncio.timeout(SEND_WAIT):
            try:
                await deliver(message)
            except discord.Forbidden as refusal:
                if refusal.code != MISSING_PERMISSION or not message.files:
                    raise
                await deliver(await card.render(uploads=False))
        self._note_answer()

    async def _is_first(self) -> bool:
        self._timer.cancel()
        if self._stalling:
            await self._stalling
        return not self.interaction.response.is_done()

    def _stall(self) -> None:
        async def stall() -> None:
            # If this fails, so will the answer, and that failure is the one to report.
            with suppress(*UNDELIVERED):
                await self._defer(thinking=self.interaction.message is None)

        self._stalling = asyncio.create_task(stall())

    async def _defer(self, thinking: bool) -> None:
        # Private, because it is not yet known whether the answer may be seen by others.
        await self.interaction.response.defer(ephemeral=True, thinking=thinking)
        self._is_thinking = thinking
        self._note_answer()

    def _note_answer(self) -> None:
        if self.answer_time is None:
            self.answer_time = time.perf_counter() - self._received
