"""The pages that are open on this process, and keeping them up with what changes elsewhere."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web

from bot.common.errors import BusyReason, DatabaseFault, Refusal
from bot.features.sessions.errors import WebReason
from bot.services import Services
from bot.web import limits
from bot.web.connection import Connection, PlayerConnections, Turns
from bot.web.live import Feeds
from bot.web.screens import race
from bot.web.viewer import Viewer

_WATCH_INTERVAL = 0.4


class Connections:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._connections: set[Connection] = set()
        self._by_player: defaultdict[int, PlayerConnections] = defaultdict(PlayerConnections)
        self._turns = Turns()
        self.feeds = Feeds(services)
        self._had_watchers = False

    @asynccontextmanager
    async def add(
        self, socket: web.WebSocketResponse, viewer: Viewer, page: int
    ) -> AsyncIterator[Connection]:
        of_player = self._by_player[viewer.player_id]
        connection = Connection(socket, viewer, page, of_player, self._turns, self.feeds)
        others = of_player.connections
        # This page's own earlier connection, which may have died unnoticed, or else the oldest.
        replaced = [old for old in others if old.page == page] or others[: 1 - limits.PAGES_EACH]
        is_full = len(self._connections) >= limits.MOST_PAGES and not replaced
        others.append(connection)
        self._connections.add(connection)
        try:
            if is_full:
                raise Refusal(WebReason.FULL)
            for old in replaced:
                old.close_for(WebReason.CROWDED_OUT)
            # Or a press that it is still saving would be sent again.
            for old in replaced:
                await old.is_closed.wait()
            yield connection
        finally:
            connection.is_closed.set()
            self._connections.remove(connection)
            others.remove(connection)
            if not others:
                del self._by_player[viewer.player_id]

    def close(self) -> None:
        for connection in self._connections:
            connection.close_for(BusyReason.RESTARTING)

    async def watch(self) -> None:
        """Chat and other processes tell this one nothing, so it asks: once for all its pages."""
        while True:
            await asyncio.sleep(_WATCH_INTERVAL)
            # A player who moves meanwhile is told, and the host too.
            with suppress(DatabaseFault):
                await self._compare(list(self._connections))
                await self._tell(list(self._connections))

    async def _compare(self, connections: list[Connection]) -> None:
        sessions = self._services.sessions
        games = {each: each.shown.id for each in connections if each.shown}
        choices = await sessions.choices([each.viewer.browser.id for each in connections])
        versions = await sessions.versions(list(games.values()))
        now = self._services.clock.now()
        for connection in connections:
            if chosen := choices.get(connection.viewer.browser.id):
                connection.compare_choices(chosen)
            else:
                connection.close_for(WebReason.SIGNED_OUT)
        for connection, game_id in games.items():
            connection.compare_game(versions.get(game_id), now)

    async def _tell(self, connections: list[Connection]) -> None:
        """Of races to join, and of how many are watching."""
        if not (connections or self.feeds.watchers or self._had_watchers):
            return
        self._had_watchers = bool(self.feeds.watchers)
        audiences = await self._services.watching.audiences(dict(self.feeds.watchers))
        offers = race.Offers(await self._services.races.open_races(), self._services.clock.now())
        for connection in connections:
            connection.side_news.compare(offers, audiences)
