"""One open page: plays what it sends, in order, and shows it what happens elsewhere."""

import asyncio
import json
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from bot.common.errors import Refusal
from bot.common.marks import Reason
from bot.features.sessions.errors import WebReason
from bot.features.sessions.models import GameVersion, WebSession
from bot.game.models import Actor
from bot.game.requests import Action, Outcome, PlayRequest
from bot.game.state import GameState
from bot.i18n.text import say
from bot.services import Services
from bot.web import errors, limits, protocol, state_json

_ACTIONS = {
    "move": Action.MOVE,
    "undo": Action.UNDO,
    "hint": Action.HINT,
    "hint-anyway": Action.HINT_ANYWAY,
    "restart": Action.START_OVER,
}
# Counting a place costs more than a move does.
_PLACE_INTERVAL = 2.0
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


async def send(socket: web.WebSocketResponse, message: dict[str, object]) -> None:
    await socket.send_str(_encode(message))


def _news(state: GameState) -> object:
    return state.id, state.revision, state.is_closed, state.preferences.theme, state.result


@dataclass
class PlayerConnections:
    """One player's pages, oldest first, and the allowance that they share."""

    connections: list["Connection"] = field(default_factory=list)
    messages: limits.Allowance = field(default_factory=lambda: limits.Allowance(limits.MESSAGES))


class Connection:
    def __init__(
        self,
        socket: web.WebSocketResponse,
        session: WebSession,
        services: Services,
        of_player: PlayerConnections,
        at_once: asyncio.Semaphore,
    ) -> None:
        self.session = session
        self._socket = socket
        self._services = services
        self._of_player = of_player
        self._at_once = at_once
        # Held from reading the game to sending it, so that the page never goes backwards.
        self._turn = asyncio.Lock()
        self._is_behind = asyncio.Event()
        self._is_place_behind = asyncio.Event()
        self._close_reason: Reason | None = None
        self._shown: GameState | None = None
        # The player's choice of language when the page connected.
        self._language: str | None = None
        # Where the page's last press led. None if that was dropped, as the presses on top must be.
        self._reached: int | None = None

    async def serve(self, welcome: dict[str, object]) -> None:
        """Until the page goes, or something is raised that it should be told."""
        state = await self._look()
        self._language = state.preferences.language
        await send(self._socket, {**welcome, "view": self._show(state)})
        tasks = [asyncio.create_task(job()) for job in (self._listen, self._follow, self._rank)]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def close_for(self, reason: Reason) -> None:
        self._close_reason = reason
        self._is_behind.set()

    def compare(self, version: GameVersion, now: float) -> None:
        """Catch up, if the database has something newer than the page does."""
        if state := self._shown:
            has_moved = version.game_id != state.id or (version.revision or 0) > state.revision
            has_closed = (version.closes_at or now + 1) <= now and not state.is_closed
            has_new_theme = version.theme not in (None, state.preferences.theme)
            if has_moved or has_closed or has_new_theme or version.language != self._language:
                self._is_behind.set()

    async def _listen(self) -> None:
        async for frame in self._socket:
            if frame.type is WSMsgType.ERROR:
                return
            message = protocol.read(frame.data) if frame.type is WSMsgType.TEXT else None
            is_allowed = self._of_player.messages.take()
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
            notice = errors.notice(Refusal(WebReason.NOT_UNDERSTOOD))
            return {"type": "refused", "notice": notice}
        seen = self._reached if message.seen is None else message.seen
        self._reached = None
        dropped: dict[str, object] = {"type": "answer", "dropped": True}
        try:
            if not is_allowed:
                raise Refusal(WebReason.TOO_FAST)
            if seen is None:
                return dropped
            state = await self._play(message, seen)
        except Exception as error:
            return {**dropped, "notice": errors.notice(error)}
        if state.outcome is Outcome.OUTDATED:
            notice = say("The board had changed elsewhere, so that did not count.")
            return {**dropped, "view": self._show(state), "notice": notice}
        self._reached = state.stamp
        for connection in self._of_player.connections:
            if connection is not self and connection.session.slot == state.slot:
                connection._is_behind.set()
        return {"type": "answer", "dropped": False, "view": self._show(state)}

    async def _follow(self) -> None:
        while await self._is_behind.wait():
            async with self._turn:
                self._is_behind.clear()
                if self._close_reason:
                    raise Refusal(self._close_reason)
                state = await self._look()
                if state.preferences.language != self._language:
                    # The page connects again by itself, and is given all its words anew.
                    return
                # Or a screen reader would hear the same ending again and again.
                if not self._shown or _news(state) != _news(self._shown):
                    await send(self._socket, {"type": "view", "view": self._show(state)})

    async def _rank(self) -> None:
        # Not None, which must be told too: a page that comes back still shows its old place.
        told: int | None = 0
        while await self._is_place_behind.wait():
            self._is_place_behind.clear()
            assert self._shown
            place = await self._services.games.place(self._actor(), self._shown)
            if place != told:
                told = place
                # Translators: a place on a leaderboard, in very little room.
                text = place and say("#{place}", place=place)
                await send(self._socket, {"type": "place", "place": text})
            await asyncio.sleep(_PLACE_INTERVAL)

    async def _play(self, press: protocol.Press, seen: int) -> GameState:
        action, slot = _ACTIONS[press.action], self.session.slot
        async with self._at_once:
            return await self._services.games.play(
                PlayRequest(
                    self._actor(), slot, action, seen, directions=press.directions, size=press.size
                )
            )

    async def _look(self) -> GameState:
        async with self._at_once:
            return await self._services.games.look(self._actor(), self.session.slot)

    def _actor(self) -> Actor:
        return self._services.sessions.actor(self.session)

    def _show(self, state: GameState) -> dict[str, object]:
        self._shown = state
        self._is_place_behind.set()
        return state_json.as_json(state, self.session.name)
