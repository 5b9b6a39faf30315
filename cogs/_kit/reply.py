"""Answering one interaction, inside Discord's three seconds whatever else is slow."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from io import BytesIO
from typing import NamedTuple, NoReturn, TypeVar, cast

import aiohttp
import discord

from bot.common.errors import Refusal
from bot.game.errors import PlayReason
from bot.game.models import Actor, GameSlot
from bot.i18n.text import say
from cogs._kit.cards import Card, Payload
from cogs._kit.text import name_of
from cogs._kit.traffic import DEADLINE, Traffic

T = TypeVar("T")

# Half of the deadline. The rest is for the way here and the way back.
PATIENCE = 1.5
SEND_WAIT = 30.0
ALREADY_ANSWERED = 40060
UNKNOWN_INTERACTION = 10062
# An interaction that seems this far from new is late, or else the clock is wrong.
_DOUBTFUL_AGE = 1.0
# An upload is the first response only if it is small, and can be expected to end by this age.
_LARGE_BYTES = 32_000
_UPLOADED_BY = 2.5
# Time to hear of a message that was made at the last moment. After that, it counts as not posted.
_WAY_BACK = 1.0

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)


def _is_light(files: list[discord.File]) -> bool:
    """Whether they are small pictures. An export or an animation can be of any size."""
    size = sum(len(cast(BytesIO, file.fp).getvalue()) for file in files)
    return size <= _LARGE_BYTES and all(file.filename.endswith(".png") for file in files)


def may_be_the_files(refusal: discord.HTTPException) -> bool:
    """Discord has many codes for an upload that it will not take, and keeps adding more."""
    return refusal.status in (400, 403, 413) and refusal.code != ALREADY_ANSWERED


class TooLate(TimeoutError):
    """Discord has told the player that the interaction failed, and takes no answer to it."""


class Overloaded(Exception):
    """The process has too much in hand, and leaves the interaction to fail."""


@dataclass(slots=True)
class RequestTimes:
    """When the request that carries a card left, and when it was answered."""

    began: float = math.inf
    ended: float = math.inf

    @property
    def seconds(self) -> float:
        """So far."""
        return min(self.ended, time.monotonic()) - self.began


class ShownBoard(NamedTuple):
    slot: GameSlot
    message_id: int
    is_private: bool
    was_clicked: bool


class Reply:
    """Sends the answer as the interaction's own response, which takes one request.

    If that would not be in time, it acknowledges the interaction, and the answer becomes an edit.
    """

    def __init__(self, interaction: discord.Interaction, traffic: Traffic) -> None:
        self.interaction = interaction
        self._made_at = interaction.created_at.timestamp()
        self.actor = Actor(
            interaction.id,
            int(self._made_at),
            interaction.user.id,
            name_of(interaction.user),
            interaction.guild_id,
            interaction.channel_id or 0,
        )
        # For the metrics: the seconds to the first response, and the kind of any failure.
        self.answer_time: float | None = None
        self.failure: str | None = None
        # What to tell the player if Discord refuses the answer.
        self.way_back: str | None = None
        # The message that `send` made, and whether Discord kept it from everyone else.
        self.sent_id: int | None = None
        self.is_sent_privately = False
        self.shown_board: ShownBoard | None = None
        self.request_times = RequestTimes()
        self._traffic = traffic
        self._traffic.arrive()
        self._is_settled = False
        self._received = time.monotonic()
        delay = self._traffic.clock.now() - self._made_at
        self._is_doubtful = abs(delay) > _DOUBTFUL_AGE
        # By `time.monotonic`. On a busy bot, it is earlier than the arrival.
        self.clicked_at = self._received - (0 if self._is_doubtful else max(delay, 0))
        # The placeholder that `send` has to fill, if any: whether it is private.
        self._thinking_privately: bool | None = None
        self._stalling: asyncio.Task[None] | None = None
        self._refusal: Exception | None = None
        self._timer = asyncio.get_running_loop().call_later(PATIENCE - self._age, self._stall)

    @property
    def may_upload(self) -> bool:
        # Direct messages always allow files.
        is_allowed = self.actor.guild_id is None or self.interaction.app_permissions.attach_files
        return is_allowed and self._traffic.takes_uploads(self.actor.channel_id)

    @property
    def is_beyond_reach(self) -> bool:
        unanswered = not self.interaction.response.is_done()
        return unanswered and (self._refusal is not None or self._age >= DEADLINE)

    def hurry(self) -> None:
        """Acknowledge at once a click that may be late, or that is one of a rush."""
        if self._is_doubtful or self._traffic.is_rush:
            self._stall()

    def drop(self) -> NoReturn:
        """Even a refusal would take time from those that can still be answered."""
        self._refusal = Overloaded()
        raise self._refusal

    async def confirm(self) -> None:
        """Raise if Discord shows the click as failed. Nothing may be done for it then."""
        if self._traffic.is_rush or self._age > PATIENCE:
            self._stall()
        if self._stalling:
            await self._is_first()
            await self._traffic.give_way()

    async def update(self, card: Card) -> None:
        """Replace the message that was clicked."""

        async def deliver(payload: Payload, is_first: bool) -> None:
            view, files = payload
            if not is_first:
                await self.interaction.edit_original_response(view=view, attachments=files)
                return
            await self._in_time(
                self.interaction.response.edit_message(view=view, attachments=files)
            )

        await self.confirm()
        # The picture is drawn only when it can go, so that a rush's do not pile up in memory.
        async with self._traffic.editing if self._stalling else nullcontext():
            await self._deliver(card, deliver, thinking_privately=None)
        if card.slot and (clicked := self.interaction.message):
            self.shown_board = ShownBoard(card.slot, clicked.id, clicked.flags.ephemeral, True)

    async def send(self, card: Card, *, private: bool, ping: int | None = None) -> None:
        """Answer with a new message. It notifies the user `ping`, if it mentions them."""
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(ping)] if ping else False

        async def deliver(payload: Payload, is_first: bool) -> None:
            view, files = payload
            interaction = self.interaction
            if is_first:
                sending = interaction.response.send_message(
                    view=view, files=files, ephemeral=private, allowed_mentions=mentions
                )
                made = await self._in_time(sending, grace=_WAY_BACK)
                assert isinstance(made.resource, discord.Message)
                self.sent_id = made.resource.id
                self.is_sent_privately = made.is_ephemeral() or made.resource.flags.ephemeral
                return
            sent: discord.Message
            if self._thinking_privately == private:
                sent = await interaction.edit_original_response(view=view, attachments=files)
            else:
                if self._thinking_privately is not None:
                    # A follow-up would take the placeholder's place, and its privacy with it.
                    await interaction.edit_original_response(content=say("Sorry for the wait."))
                    self._thinking_privately = None
                sent = await interaction.followup.send(
                    view=view, files=files, ephemeral=private, allowed_mentions=mentions, wait=True
                )
            self.sent_id, self.is_sent_privately = sent.id, sent.flags.ephemeral
            self._thinking_privately = None

        await self._deliver(card, deliver, None if self.interaction.message else private)
        if card.slot and self.sent_id:
            self.shown_board = ShownBoard(card.slot, self.sent_id, self.is_sent_privately, False)

    async def post(self, card: Card, *, ping: int | None = None) -> None:
        """Send what is of no use unless others see it. Refuses if Discord made it private."""
        await self.send(card, private=False, ping=ping)
        if self.sent_id and self.is_sent_privately:
            # Its buttons would act as if it were public.
            with suppress(*UNDELIVERED):
                await self.interaction.followup.delete_message(self.sent_id)
            raise Refusal(PlayReason.KEPT_PRIVATE)

    async def acknowledge(self, *, thinking: bool = False) -> None:
        """Answer with nothing, or with a private placeholder that `send` will fill."""
        if await self._is_first():
            await self._defer(True if thinking else None)

    async def ask(self, modal: discord.ui.Modal) -> None:
        modal.stop()
        await self.open(lambda response: response.send_modal(modal))

    async def open(self, respond: Callable[[discord.InteractionResponse], Awaitable[T]]) -> T:
        """Answer with what only a first response can be: a modal, or an Activity."""
        if not await self._is_first():
            raise Refusal(say("The bot was too busy to open that. Try again."))
        opened = await respond(self.interaction.response)
        self._note_answer()
        return opened

    def close(self) -> None:
        self._timer.cancel()
        self._settle()

    @property
    def _age(self) -> float:
        return time.monotonic() - self.clicked_at

    async def _deliver(
        self,
        card: Card,
        deliver: Callable[[Payload, bool], Awaitable[None]],
        thinking_privately: bool | None,
    ) -> None:
        payload = await card.render(uploads=self.may_upload)
        is_light = _is_light(payload.files)
        async with asyncio.timeout(SEND_WAIT):
            is_first = await self._is_first()
            if is_first and payload.files and not (is_light and self._can_upload_in_time):
                await self._defer(thinking_privately)
                is_first = False
            self.request_times.began, self.request_times.ended = time.monotonic(), math.inf
            try:
                await deliver(payload, is_first)
            except discord.HTTPException as refusal:
                if not (payload.files and may_be_the_files(refusal)):
                    raise
                await deliver(await card.render(uploads=False), is_first)
                if refusal.status == 403:
                    self._traffic.note_refused_upload(self.actor.channel_id)
            finally:
                self.request_times.ended = time.monotonic()
                if payload.files and is_light:
                    self._traffic.note_upload(self.request_times.seconds)
        self._note_answer()

    @property
    def _can_upload_in_time(self) -> bool:
        is_quick = self._age + self._traffic.upload_time < _UPLOADED_BY
        return is_quick and not self._traffic.is_rush

    async def _is_first(self) -> bool:
        self._timer.cancel()
        if self._stalling:
            await self._stalling
        if self._refusal:
            raise self._refusal
        return not self.interaction.response.is_done()

    def _stall(self) -> None:
        async def stall() -> None:
            try:
                # Private, because it is not yet known whether the answer may be seen by others.
                await self._defer(None if self.interaction.message else True)
            except UNDELIVERED as refusal:
                self._refusal = refusal
                self._settle()

        if not (self._stalling or self.interaction.response.is_done()):
            self._timer.cancel()
            self._stalling = asyncio.create_task(stall())

    async def _defer(self, thinking_privately: bool | None) -> None:
        async with self._traffic.acknowledging:
            if self._age >= DEADLINE or self._traffic.is_too_late(self._made_at):
                raise TooLate
            thinking = thinking_privately is not None
            deferring = self.interaction.response.defer(
                ephemeral=bool(thinking_privately), thinking=thinking
            )
            # With time to hear that it was taken: a click that the player saw succeed must count.
            await self._in_time(deferring, grace=DEADLINE)
        self._thinking_privately = thinking_privately
        self._note_answer()

    async def _in_time(self, responding: Awaitable[T], grace: float = 0.0) -> T:
        """discord.py would go on retrying long after the player has been told that it failed."""
        try:
            async with asyncio.timeout(DEADLINE + grace - self._age):
                return await responding
        except TimeoutError:
            raise TooLate from None
        except discord.NotFound as refusal:
            if refusal.code == UNKNOWN_INTERACTION:
                self._traffic.note_too_late(self._made_at)
            raise

    def _note_answer(self) -> None:
        if self.answer_time is None:
            self.answer_time = time.monotonic() - self._received
            self._traffic.clock.learn(self._made_at, self._received)
            self._settle()

    def _settle(self) -> None:
        if not self._is_settled:
            self._is_settled = True
            self._traffic.settle()
