"""A page that came by a link to watch. It is nobody's, and nothing that it sends is played."""

import asyncio
from collections import Counter

from aiohttp import WSMsgType, web

from bot.common.allowance import Allowance
from bot.common.errors import Refusal
from bot.features.races.models import Race
from bot.features.races.text import title_of
from bot.features.watching.errors import WatchReason
from bot.features.watching.models import Subject
from bot.features.watching.service import check
from bot.game.errors import explain
from bot.game.mode_text import ModeText
from bot.i18n.language import current_language, use_language
from bot.i18n.markup import plain
from bot.i18n.text import say
from bot.services import Services
from bot.web import limits
from bot.web.labels import wording
from bot.web.live import Feeds, Reading
from bot.web.protocol import send
from bot.web.screens.screen import Screen


async def _answer_pings(socket: web.WebSocketResponse) -> None:
    """Until it goes, or sends more than a page would."""
    allowance = Allowance(limits.WATCHERS_MESSAGES)
    async for frame in socket:
        if not allowance.take():
            return
        if frame.type is WSMsgType.PING:
            await socket.pong(frame.data)
        elif frame.type is WSMsgType.TEXT:
            await send(socket, {"type": "pong"})


async def _greet(
    socket: web.WebSocketResponse, services: Services, subject: Subject, route: str
) -> None:
    shown = await services.watching.read(subject)
    if shown is None:
        raise Refusal(WatchReason.OVER)
    title = (
        title_of(shown.rules)
        if isinstance(shown, Race)
        else say(ModeText.title, name=plain(shown.name))
    )
    await send(socket, {"type": "welcome", "now": services.clock.now(), "saved": 0, "stamp": 0})
    screen = Screen(route, title).as_json() | wording()
    await send(socket, {"type": "screen", "isAsked": True, "theme": "", "view": None, **screen})


async def serve(
    socket: web.WebSocketResponse, services: Services, feeds: Feeds, subject: Subject, route: str
) -> None:
    language = current_language()

    async def show(reading: Reading) -> None:
        if message := reading.message(language):
            await socket.send_str(message)
        try:
            check(reading.shown)
        except Refusal as refusal:
            # An ending stays on the screen. A game that has been closed to watchers does not.
            retry = "over" if message else "never"
            with use_language(language):
                await send(socket, {"type": "goodbye", "text": explain(refusal), "retry": retry})
            listening.cancel()

    if feeds.watchers.total() >= limits.MOST_WATCHERS:
        raise Refusal(WatchReason.FULL)
    feeds.watchers += Counter([subject.id])
    listening = asyncio.create_task(_answer_pings(socket))
    try:
        await _greet(socket, services, subject, route)
        with feeds.following(subject, show):
            await asyncio.gather(listening, return_exceptions=True)
    finally:
        listening.cancel()
        feeds.watchers -= Counter([subject.id])
