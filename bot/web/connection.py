"""One open page: plays what it sends, in order, and shows it what happens elsewhere."""

import asyncio
import json
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from bot.common.errors import Refusal
from bot.common.marks import Reason
from bot.features.sessions.errors import WebReason
from bot.features.sessions.models import Pulse, Sitting
from bot.game.models import Visit
from bot.game.requests import Act, Gesture, Outcome
from bot.game.state import View
from bot.i18n.text import say
from bot.services import Services
from bot.web import errors as failures
from bot.web import limits, protocol
from bot.web import state_json as views

_ACTS = {
    "move": Act.MOVE,
    "undo": Act.UNDO,
    "hint": Act.HINT,
    "hint-anyway": Act.HINT_ANYWAY,
    "restart": Act.START_OVER,
}
# Counting a place costs more than a move does.
_PLACE_INTERVAL = 2.0
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


async def send(socket: web.WebSocketResponse, message: dict[str, object]) -> None:
    await socket.send_str(_encode(message))


def _news(view: View) -> object:
    return view.id, view.revision, view.is_closed, view.preferences.theme, view.result


@dataclass
class Company:
    """One player's pages, oldest first, and the allowance that they share."""

    screens: list["Screen"] = field(default_factory=list)
    messages: limits.Allowance = field(default_factory=lambda: limits.Allowance(limits.MESSAGES))


class Screen:
    def __init__(
        self,
        socket: web.WebSocketResponse,
        sitting: Sitting,
        services: Services,
        company: Company,
        at_once: asyncio.Semaphore,
    ) -> None:
        self.sitting = sitting
        self._socket = socket
        self._services = services
        self._company = company
        self._at_once = at_once
        # Held from reading the game to sending it, so that the page never goes backwards.
        self._turn = asyncio.Lock()
        self._is_behind = asyncio.Event()
        self._is_place_behind = asyncio.Event()
        self._dismissal: Reason | None = None
        self._shown: View | None = None
        # The player's choice of language when the page connected.
        self._language: str | None = None
        # Where the page's last press led. None if that was dropped, as the presses on top must be.
        self._reached: int | None = None

    async def serve(self, welcome: dict[str, object]) -> None:
        """Until the page goes, or something is raised that it should be told."""
        view = await self._look()
        self._language = view.preferences.language
        await send(self._socket, {**welcome, "view": self._show(view)})
        tasks = [asyncio.create_task(job()) for job in (self._listen, self._follow, self._rank)]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def dismiss(self, reason: Reason) -> None:
        self._dismissal = reason
        self._is_behind.set()

    def compare(self, pulse: Pulse, now: float) -> None:
        """Catch up, if the database has something newer than the page does."""
        if view := self._shown:
            has_moved = pulse.game_id != view.id or (pulse.revision or 0) > view.revision
            has_closed = (pulse.closes_at or now + 1) <= now and not view.is_closed
            has_new_theme = pulse.theme not in (None, view.preferences.theme)
            if has_moved or has_closed or has_new_theme or pulse.language != self._language:
                self._is_behind.set()

    async def _listen(self) -> None:
        async for frame in self._socket:
            if frame.type is WSMsgType.ERROR:
                return
            message = protocol.read(frame.data) if frame.type is WSMsgType.TEXT else None
            is_allowed = self._company.messages.take()
            async with self._turn:
                await send(self._socket, await self._answer(message, is_allowed))

    async def _answer(self, message: object, is_allowed: bool) -> dict[str, object]:
        if isinstance(message, protocol.Ping):
            # Others may have overtaken a player who sits idle.
            self._is_place_behind.set()
            # Or the other side of a duel may have finished.
            if self._shown and self._shown.has_ended:
                self._is_behind.set()
            return {"type": "pong"}
        if not isinstance(message, protocol.Press):
            notice = failures.explain(Refusal(WebReason.NOT_UNDERSTOOD))
            return {"type": "refused", "notice": notice}
        seen = self._reached if message.seen is None else message.seen
        self._reached = None
        dropped: dict[str, object] = {"type": "answer", "dropped": True}
        try:
            if not is_allowed:
                raise Refusal(WebReason.TOO_FAST)
            if seen is None:
                return dropped
            view = await self._play(message, seen)
        except Exception as error:
            return {**dropped, "notice": failures.explain(error)}
        if view.outcome is Outcome.OUTDATED:
            notice = say("The board had changed elsewhere, so that did not count.")
            return {**dropped, "view": self._show(view), "notice": notice}
        self._reached = view.stamp
        for screen in self._company.screens:
            if screen is not self and screen.sitting.seat == view.seat:
                screen._is_behind.set()
        return {"type": "answer", "dropped": False, "view": self._show(view)}

    async def _follow(self) -> None:
        while await self._is_behind.wait():
            async with self._turn:
                self._is_behind.clear()
                if self._dismissal:
                    raise Refusal(self._dismissal)
                view = await self._look()
                if view.preferences.language != self._language:
                    # The page connects again by itself, and is given all its words anew.
                    return
                # Or a screen reader would hear the same ending again and again.
                if not self._shown or _news(view) != _news(self._shown):
                    await send(self._socket, {"type": "view", "view": self._show(view)})

    async def _rank(self) -> None:
        # Not None, which must be told too: a page that comes back still shows its old place.
        told: int | None = 0
        while await self._is_place_behind.wait():
            self._is_place_behind.clear()
            assert self._shown
            place = await self._services.core.place(self._visit(), self._shown)
            if place != told:
                told = place
                # Translators: a place on a leaderboard, in very little room.
                text = place and say("#{place}", place=place)
                await send(self._socket, {"type": "place", "place": text})
            await asyncio.sleep(_PLACE_INTERVAL)

    async def _play(self, press: protocol.Press, seen: int) -> View:
        act, seat = _ACTS[press.act], self.sitting.seat
        async with self._at_once:
            return await self._services.core.play(
                Gesture(
                    self._visit(), seat, act, seen, directions=press.directions, size=press.size
                )
            )

    async def _look(self) -> View:
        async with self._at_once:
            return await self._services.core.look(self._visit(), self.sitting.seat)

    def _visit(self) -> Visit:
        return self._services.sittings.visit(self.sitting)

    def _show(self, view: View) -> dict[str, object]:
        self._shown = view
        self._is_place_behind.set()
        return views.as_json(view, self.sitting.name)
