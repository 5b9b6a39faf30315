"""The pages that are open on this process, and keeping them up with games that move elsewhere."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from aiohttp import web

from bot.common.errors import BusyReason, DatabaseFault, Refusal
from bot.features.sessions.errors import WebReason
from bot.features.sessions.models import WebSession
from bot.services import Services
from bot.web import limits
from bot.web.connection import Connection, PlayerConnections

_WATCH_INTERVAL = 0.4


class Connections:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._connections: set[Connection] = set()
        self._by_player: defaultdict[int, PlayerConnections] = defaultdict(PlayerConnections)
        self._at_once = asyncio.Semaphore(limits.MOST_AT_ONCE)

    @contextmanager
    def add(self, socket: web.WebSocketResponse, session: WebSession) -> Iterator[Connection]:
        if len(self._connections) >= limits.MOST_PAGES:
            raise Refusal(WebReason.FULL)
        of_player = self._by_player[session.slot.player_id]
        connection = Connection(socket, session, self._services, of_player, self._at_once)
        of_player.connections.append(connection)
        self._connections.add(connection)
        # The oldest, which is often a connection that died unnoticed.
        for old in of_player.connections[: -limits.PAGES_EACH]:
            old.close_for(WebReason.CROWDED_OUT)
        try:
            yield connection
        finally:
            self._connections.remove(connection)
            of_player.connections.remove(connection)
            if not of_player.connections:
                del self._by_player[session.slot.player_id]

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

    async def _compare(self, connections: list[Connection]) -> None:
        if not connections:
            return
        versions = await self._services.sessions.versions(
            [connection.session.id for connection in connections]
        )
        now = self._services.clock.now()
        for connection in connections:
            if version := versions.get(connection.session.id):
                connection.compare(version, now)
            else:
                connection.close_for(WebReason.ENDED)
