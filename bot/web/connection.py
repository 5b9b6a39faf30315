"""One open page: does what it sends, in order, and shows it what happens elsewhere."""

import asyncio
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from bot.common.allowance import Allowance
from bot.common.errors import DatabaseFault, Refusal
from bot.common.marks import Reason
from bot.db.erase_guard import guarding_erases
from bot.features.sessions.errors import WebReason
from bot.features.sessions.models import Choices, GameVersion, SavedPress
from bot.features.watching.models import Subject
from bot.game.errors import UnreadableGame, explain
from bot.game.requests import Action, Outcome, PlayRequest
from bot.game.state import GameState
from bot.i18n.language import use_language
from bot.i18n.text import say
from bot.web import limits, protocol, screens, state_json
from bot.web.analysis_feed import AnalysisFeed
from bot.web.labels import wording
from bot.web.live import Feeds, Reading
from bot.web.protocol import Json, send
from bot.web.screens.screen import Screen
from bot.web.side_news import SideNews
from bot.web.viewer import FRESH, RECENT, Viewer

_ACTIONS = {
    "move": Action.MOVE,
    "undo": Action.UNDO,
    "hint": Action.HINT,
    "hint-anyway": Action.HINT_ANYWAY,
    "restart": Action.START_OVER,
}
# In moves: a screen takes several queries, and an action may ask Discord.
_COSTS: dict[type, int] = {protocol.Practise: 3, protocol.Open: 5, protocol.Act: 15}


@dataclass
class PlayerConnections:
    """One player's pages, oldest first, and the allowance that they share."""

    connections: list["Connection"] = field(default_factory=list)
    messages: Allowance = field(default_factory=lambda: Allowance(limits.MESSAGES))


class Turns:
    """What all pages queue for, so that chat keeps its place at the database."""

    def __init__(self) -> None:
        self.playing = asyncio.Semaphore(limits.MOST_AT_ONCE)
        self.counting = asyncio.Lock()


class Connection:
    def __init__(
        self,
        socket: web.WebSocketResponse,
        viewer: Viewer,
        page: int,
        of_player: PlayerConnections,
        turns: Turns,
        feeds: Feeds,
    ) -> None:
        self.viewer = viewer
        self.page = page
        self.shown: GameState | None = None
        self.is_closed = asyncio.Event()
        self.side_news = SideNews(socket, viewer, turns.counting)
        self._analysis = AnalysisFeed(socket, viewer)
        self._socket = socket
        self._services = viewer.services
        self._of_player = of_player
        self._turns = turns
        self._feeds = feeds
        self._following = ExitStack()
        # None only wakes the worker.
        self._inbox = asyncio.Queue[protocol.Request | None](100)
        self._stop: Exception | None = None
        self._is_game_behind = self._is_screen_behind = self._is_viewer_behind = False
        self._is_in_use = asyncio.Event()
        self._screen = Screen("", "")
        # What the page has, so that nothing is sent, and read aloud, twice.
        self._layout: Json | None = None
        self._ending: Json | None = None
        # The stamp after the page's last press, which its next one is made on. None if that press
        # was dropped, so that the ones on top of it are too.
        self._reached: int | None = None

    async def serve(self, route: str) -> None:
        """Until something is raised. A press that is being saved is never cut short."""
        news = self.side_news
        jobs = (self._listen, self._check_guild, news.tell_place, news.tell_around)
        tasks = [asyncio.create_task(job()) for job in jobs]
        try:
            await self._welcome(route)
            while not self._stop:
                message = await self._inbox.get()
                with use_language(self.viewer.language):
                    if message and not self._stop:
                        await self._handle(message)
                    if self._inbox.empty() and not self._stop:
                        await self._catch_up()
            raise self._stop
        finally:
            self._following.close()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, self._analysis.follow(None), return_exceptions=True)

    def close_for(self, reason: Reason) -> None:
        self._stop = self._stop or Refusal(reason)
        self._wake()

    def compare_choices(self, chosen: Choices) -> None:
        preferences = self.viewer.preferences
        theme = chosen.theme and preferences.theme
        if chosen != (self.viewer.browser.guild_id, theme, preferences.language):
            self._is_viewer_behind = True
            self._wake()

    def compare_game(self, version: GameVersion | None, now: float) -> None:
        if state := self.shown:
            has_moved = version is None or version.revision > state.revision
            has_closed = version and version.closes_at and version.closes_at <= now
            if has_moved or (has_closed and not state.is_closed):
                self.follow_game()

    def follow_game(self) -> None:
        self._is_game_behind = True
        self._wake()

    def _wake(self) -> None:
        if self._inbox.empty():
            self._inbox.put_nowait(None)

    async def _listen(self) -> None:
        try:
            async for frame in self._socket:
                message = protocol.read(frame.data) if frame.type is WSMsgType.TEXT else None
                if message:
                    self._is_in_use.set()
                await self._of_player.messages.wait(_COSTS.get(type(message), 1))
                if isinstance(message, protocol.Request):
                    await self._inbox.put(message)
                elif isinstance(message, protocol.Ping):
                    await self._pong()
                elif frame.type is WSMsgType.PING:
                    await self._socket.pong(frame.data)
                elif frame.type in (WSMsgType.TEXT, WSMsgType.BINARY):
                    with use_language(self.viewer.language):
                        await self._notify(explain(Refusal(WebReason.NOT_UNDERSTOOD)))
        finally:
            self._stop = self._stop or ConnectionResetError()
            self._wake()

    async def _pong(self) -> None:
        """Out of turn, so that a slow database does not pass for a lost connection."""
        await send(self._socket, {"type": "pong"})
        # Others may have overtaken a player who sits idle, or have answered or finished a duel.
        self.side_news.recount()
        self._is_viewer_behind |= not (self.shown or self._screen.analysis)
        self._is_game_behind |= self._ending is not None
        self._wake()

    async def _welcome(self, route: str) -> None:
        await self.viewer.refresh(FRESH)
        press = self.viewer.browser.press
        saved = press if press.page == self.page else SavedPress()
        now = self._services.clock.now()
        welcome = {"type": "welcome", "now": now, "saved": saved.number, "stamp": saved.stamp}
        await send(self._socket, welcome)
        await self._open(route, is_asked=True)

    async def _handle(self, message: protocol.Request) -> None:
        match message:
            case protocol.Press():
                answer = await self._answer(message)
                await send(self._socket, {"type": "answer", "number": message.number, **answer})
            case protocol.Practise():
                await self._analysis.practise(message)
            case protocol.Open(route):
                await self.viewer.refresh(FRESH)
                await self._open(route, is_asked=True)
            case protocol.Act(action, value):
                await self.viewer.refresh(FRESH)
                with guarding_erases():
                    done = await screens.act(self.viewer, action, value)
                await self.viewer.refresh(RECENT)
                # An ending stays on the game that it is about, even once that is yesterday's.
                if done.route or not self.shown:
                    await self._open(done.route or self._screen.route)
                await self._notify(done.notice)

    async def _catch_up(self) -> None:
        if self._is_viewer_behind:
            self._is_viewer_behind, self._is_screen_behind = False, True
            await self.viewer.refresh(RECENT)
        if self._is_screen_behind:
            await self._open(self._screen.route)
        elif self._is_game_behind and self.shown:
            self._is_game_behind = False
            before = self._news()
            try:
                async with self._turns.playing:
                    state = await self._services.games.look(self.viewer.actor(), self.shown.slot)
            except (Refusal, UnreadableGame):
                # Such as a ban from an event. The screen says why, and the other tabs still work.
                self._is_viewer_behind = True
                self._wake()
                return
            view = await self._show(state)
            if self._news() != before:
                await send(self._socket, {"type": "view", "view": view})

    def _news(self) -> object:
        return self.shown and (self.shown.id, self.shown.revision, self._ending)

    async def _open(self, route: str, *, is_asked: bool = False) -> None:
        self._following.close()
        self._is_screen_behind = self._is_game_behind = False
        with use_language(self.viewer.language), guarding_erases():
            self._screen = await screens.open_screen(self.viewer, route)
            state, self.shown, self._ending = self._screen.state, None, None
            self.side_news.follow(state, self._screen.race_id)
            layout = self._screen.as_json() | wording()
            layout["theme"] = self.viewer.preferences.theme
            layout["view"] = state and await self._show(state)
        if is_asked or layout != self._layout:
            # Or the last game's grades could follow this game's screen.
            await self._analysis.follow(None)
            await send(self._socket, {"type": "screen", "isAsked": is_asked, **layout})
            await self._analysis.follow(self._screen.analysis)
        self._layout = layout
        if race := self._screen.race:
            subject = Subject(True, race.id)
            self._following.enter_context(self._feeds.following(subject, self._show_race))

    async def _show_race(self, reading: Reading) -> None:
        race, language = self._screen.race, self.viewer.language
        if message := reading.message(language, race.you if race and self.shown else None):
            await self._socket.send_str(message)
        if race and race.is_outdated(reading):
            self._is_screen_behind = True
            self._wake()

    async def _answer(self, press: protocol.Press) -> Json:
        seen = self._reached if press.seen is None else press.seen
        self._reached = None
        if seen is None or self.shown is None:
            return {"dropped": True}
        request = PlayRequest(
            self.viewer.actor(),
            self.shown.slot,
            _ACTIONS[press.action],
            seen,
            directions=press.directions,
            size=press.size,
            receipt=self._services.sessions.receipt(self.viewer.browser, self.page, press.number),
        )
        try:
            async with self._turns.playing:
                state = await self._services.games.play(request)
        except DatabaseFault:
            raise  # The page keeps its presses, and sends them again when it is back.
        except Exception as error:
            return {"dropped": True, "notice": explain(error)}
        if state.outcome is Outcome.OUTDATED:
            notice = say("The board had changed elsewhere, so that did not count.")
            return {"dropped": True, "view": await self._show(state), "notice": notice}
        self._reached = state.stamp
        for other in self._of_player.connections:
            if other is not self and other.shown and other.shown.slot == state.slot:
                other.follow_game()
        return {"dropped": False, "view": await self._show(state)}

    async def _show(self, state: GameState) -> Json:
        is_win = state.has_won and not (self.shown and self.shown.has_won)
        self.shown = state
        self.side_news.follow(state, self._screen.race_id)
        self._ending = await self._screen.ending_of(state) if state.has_ended else None
        return state_json.as_json(
            state, self._ending, await self._screen.win_of(state) if is_win else []
        )

    async def _notify(self, notice: str) -> None:
        await send(self._socket, {"type": "notice", "notice": notice})

    async def _check_guild(self) -> None:
        """Beside the moves, which do not wait for Discord. A hidden page asks nothing."""
        while True:
            # Sooner for a page with no server, as Discord may only have been slow to answer.
            await asyncio.sleep(FRESH)
            await asyncio.sleep(RECENT - FRESH if self.viewer.guild else 0)
            await self._is_in_use.wait()
            self._is_in_use.clear()
            with suppress(DatabaseFault):
                allowed = await self.viewer.allowed_guild(
                    self.viewer.browser.guild_id, RECENT - FRESH
                )
                self._is_viewer_behind |= bool(allowed) != bool(self.viewer.guild)
                self._wake()
