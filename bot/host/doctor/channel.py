"""Trying, in one message in a real channel, what the bot assumes about Discord."""

import asyncio
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from importlib.resources import files
from typing import TypeVar

import discord

from bot.common.errors import HostError
from bot.engine.board import Board
from bot.game.models import Preferences
from bot.game.requests import STAMPS
from bot.host.doctor.report import Caution, Report
from bot.host.doctor.samples import Sample, message_of, packed
from bot.host.doctor.tour import collect_cards
from bot.host.gateway import discord_errors_explained, is_passing
from bot.i18n.language import Language, languages
from bot.render.text import describe
from bot.web.settings import WebSettings
from cogs._board.position import position
from cogs._kit import incoming
from cogs._kit.cards import Card, Payload
from cogs._kit.components import UNPROMPTED_ID, link_button, row
from cogs._kit.reply import PATIENCE, SEND_WAIT

T = TypeVar("T")
_Collect = Callable[..., Awaitable[list[Sample]]]

_NOTICE = "`2048-bot doctor` is trying this channel, and will delete this message."
_REPORT_IT = "Discord does not work as the bot expects: please send this output in a bug report."
_BOARDS = [
    Board.from_rows([[2, 0, 0, 0], [4, 8, 0, 0], [16, 32, 64, 2], [1024, 512, 256, last]])
    for last in (0, 128)
]
_NO_TEXT_CHANNEL = "It is not a text channel. Name one that is."
_CHANNEL_FIXES = {
    10003: "Discord knows no such channel. Turn on Developer Mode under Settings, Advanced, then "
    "right-click the channel and choose Copy Channel ID.",
    50001: "The bot cannot see it. Add the bot to that server, and allow it View Channel there.",
    50013: "The bot may not post there. Allow it Send Messages, or Send Messages in Threads.",
    50008: _NO_TEXT_CHANNEL,
    40058: _NO_TEXT_CHANNEL,
}
_CLOCK_SECONDS = 3
# If more are refused, they share a cause.
_MOST_REFUSED = 3


class _Deleted(Exception):
    """No further check can be made."""


class _Refused(HostError):
    def __init__(self, error: discord.HTTPException) -> None:
        self.code, self.status = error.code, error.status
        self.reason = " ".join(str(error).split())
        super().__init__(f"Discord refused it. {_REPORT_IT} ({self.reason})")


@asynccontextmanager
async def _request() -> AsyncIterator[None]:
    """They go one at a time, through discord.py, which waits whenever a rate limit is reached."""
    with discord_errors_explained():
        try:
            async with asyncio.timeout(SEND_WAIT):
                yield
        except discord.HTTPException as error:
            if is_passing(error):
                raise
            raise _Refused(error) from None


def longest_language() -> Language:
    """The catalogues differ only in their translations."""
    catalogues = files("bot.i18n") / "locales"
    _, *translated = languages().values()
    return max(translated, key=lambda it: len((catalogues / f"{it.code}.po").read_text("utf-8")))


class ChannelChecks:
    def __init__(
        self, report: Report, client: discord.Client, channel_id: int, web: WebSettings
    ) -> None:
        self._report = report
        self._channel = client.get_partial_messageable(channel_id)
        self._site_url = web.url if web.port else "https://example.com/"
        self._nonce = secrets.token_hex(12)
        self._posted: list[int] = []
        # Whether a post may have been made whose id is not known.
        self._is_unanswered = False
        self._clock_ahead = 0.0
        self._upload_seconds: list[float] = []
        self._alt: str | None = None

    async def run(self, collect: _Collect = collect_cards) -> None:
        check = self._report.check
        try:
            if await check("Channel", self._first_post()):
                uploads = await self._basics()
                for language in (languages()["en"], longest_language()):
                    name = language.locale.get_language_name("en")
                    await check(f"Cards in {name}", self._cards(collect, language, uploads))
        except _Deleted:
            advice = "Someone, or another bot, has deleted the message. Try another channel."
            self._report.line("FIX", "Channel", advice)
        finally:
            if self._posted or self._is_unanswered:
                await check("Clean-up", self._clean_up())

    async def _basics(self) -> bool:
        """Returns whether pictures can be sent."""
        check = self._report.check
        await check("Clock", self._clock())
        await check("Posting once", self._second_post())
        if uploads := await check("Pictures", self._pictures()):
            await check("Upload", self._upload_time())
            await check("Alt text", self._alt_text())
        await check("Component ids", self._ids())
        await check("Links", self._link())
        return uploads

    async def _post(self) -> discord.Message:
        view, _ = await Card(_NOTICE).render(uploads=False)
        was_unanswered, self._is_unanswered = self._is_unanswered, True
        try:
            async with _request():
                message = await self._channel.send(view=view, nonce=self._nonce, silent=True)
        except _Refused:
            self._is_unanswered = was_unanswered
            raise
        self._is_unanswered = False
        if message.id not in self._posted:
            self._posted.append(message.id)
        return message

    async def _edit(self, payload: Payload) -> discord.Message:
        message = self._channel.get_partial_message(self._posted[0])
        try:
            async with _request():
                return await message.edit(view=payload.view, attachments=payload.files)
        except _Refused as refused:
            if refused.status == 404:
                raise _Deleted from None
            raise

    async def _first_post(self) -> str:
        began = time.time()
        try:
            made_at = (await self._post()).created_at.timestamp()
        except _Refused as refused:
            raise HostError(_CHANNEL_FIXES.get(refused.code, refused)) from None
        # The least that it can be, as the message was made at some time during the request.
        self._clock_ahead = min(max(made_at, began), time.time()) - made_at
        return "The bot can post there."

    async def _clock(self) -> str:
        seconds, way = abs(self._clock_ahead), "ahead of" if self._clock_ahead > 0 else "behind"
        if seconds > _CLOCK_SECONDS:
            raise Caution(
                f"This machine's is {seconds:,.0f} s {way} Discord's. Games go by Discord's, but "
                "the log's times are wrong. Turn on the system's automatic time."
            )
        if seconds < 0.1:
            return "This machine's agrees with Discord's."
        return f"This machine's is {seconds:.1f} s {way} Discord's, which does no harm."

    async def _second_post(self) -> str:
        if (await self._post()).id != self._posted[0]:
            raise HostError(
                f"A nonce did not drop a second post, so a crash could repeat one. {_REPORT_IT}"
            )
        return "A nonce drops a second post."

    async def _pictures(self) -> str:
        shown = []
        for board in _BOARDS:
            card = Card(_NOTICE, position(board, Preferences(), describe(board, 0)))
            payload, began = await card.render(uploads=True), time.monotonic()
            try:
                message = await self._edit(payload)
            except _Refused as refused:
                if refused.status != 403:
                    raise
                raise HostError(
                    "The bot may not upload there, so boards are text. Allow it Attach Files. "
                    f"({refused.reason})"
                ) from None
            self._upload_seconds.append(time.monotonic() - began)
            galleries = _parts(message, discord.MediaGalleryComponent)
            shown += [item for gallery in galleries for item in gallery.items]
        # Each upload has an id and an address of its own. What follows the ? only signs it.
        uploads = {(it.media.attachment_id, it.media.url.partition("?")[0]) for it in shown}
        if len(uploads) != len(_BOARDS):
            raise HostError(
                f"An edit did not replace the picture, so boards would stand still. {_REPORT_IT} "
                "Until it is mended, players can choose a text board in /settings."
            )
        self._alt = shown[-1].description
        return "One can be edited into a message, and replaced."

    async def _upload_time(self) -> str:
        seconds = min(self._upload_seconds)
        if seconds > PATIENCE:
            raise Caution(
                f"A board takes {seconds:.1f} s, so play will feel slow. Use a faster connection, "
                "or have players choose a text board in /settings."
            )
        return f"A board takes {seconds:.2f} s."

    async def _alt_text(self) -> str:
        if self._alt != describe(_BOARDS[-1], 0):
            raise HostError(f"It was not kept, so screen readers miss the board. {_REPORT_IT}")
        return "It comes back whole."

    async def _ids(self) -> str:
        card = Card(_NOTICE, stamp=STAMPS[-1])
        card.is_unprompted = True
        message = await self._edit(await card.render(uploads=False))
        ids = [getattr(part, "id", None) for part in incoming.walk(message.components)]
        if ids != [STAMPS[-1], UNPROMPTED_ID]:
            raise HostError(f"They did not come back, so no arrow would move. {_REPORT_IT}")
        return "They come back, which tells the bot what board a click was made on."

    async def _link(self) -> str:
        url = f"{self._site_url}#1.2.{'0f' * 16}"
        card = Card(_NOTICE, row(link_button("Example", url)))
        try:
            message = await self._edit(await card.render(uploads=False))
        except _Refused as refused:
            raise HostError(
                f"Discord takes no link to {self._site_url}, so nobody could open the web board. "
                f"Give PUBLIC_URL a public name. ({refused.reason})"
            ) from None
        links = [button.url or "" for button in _parts(message, discord.Button)]
        if [link.partition("#")[2] for link in links] != [url.partition("#")[2]]:
            raise HostError(
                f"One lost the part after its #, so nobody could open the web board. {_REPORT_IT}"
            )
        return "They keep the part after the #."

    async def _cards(self, collect: _Collect, language: Language, uploads: bool) -> str:
        try:
            samples = await collect(language, self._channel.id, self._site_url, uploads=uploads)
        except OSError as error:
            raise HostError(
                f"They need a temporary folder ({error.strerror}). Set TMPDIR to one with room."
            ) from None
        refused: list[str] = []
        for pack in packed(samples):
            if len(refused) < _MOST_REFUSED and await self._refusal(pack):
                # Each alone, to name the one at fault. It may have been only their packing.
                for sample in pack:
                    if reason := await self._refusal([sample]):
                        refused.append(f"\n       {sample.name}: {reason}")
        if refused:
            raise HostError(f"At least these were refused. {_REPORT_IT}{''.join(refused)}")
        return f"Discord takes all {len(samples)} kinds{'' if uploads else ', without pictures'}."

    async def _refusal(self, pack: list[Sample]) -> str | None:
        try:
            await self._edit(message_of(pack, self._channel.id))
        except _Refused as refused:
            return refused.reason
        return None

    async def _clean_up(self) -> str:
        try:
            if self._is_unanswered:
                # With the same nonce, it brings back the id of the post that may have been made.
                await self._post()
            for message_id in self._posted:
                async with _request():
                    with suppress(discord.NotFound):
                        await self._channel.get_partial_message(message_id).delete()
        except HostError as problem:
            cause = problem.reason if isinstance(problem, _Refused) else problem
            raise HostError(
                f"If the bot's message is still in the channel, delete it by hand. ({cause})"
            ) from None
        return "What was posted is deleted."


def _parts(message: discord.Message, kind: type[T]) -> list[T]:
    return [part for part in incoming.walk(message.components) if isinstance(part, kind)]
