"""The pages that are open on this process, and keeping them up with games that move elsewhere."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from aiohttp import web

from bot.common.errors import DatabaseFault, Refusal
from bot.features.sessions.errors import WebReason
from bot.features.sessions.models import Sitting
from bot.game.errors import PlayReason
from bot.services import Services
from bot.web import limits
from bot.web.connection import Company, Screen

_WATCH_INTERVAL = 0.4


class Room:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._screens: set[Screen] = set()
        self._companies: defaultdict[int, Company] = defaultdict(Company)
        self._at_once = asyncio.Semaphore(limits.MOST_AT_ONCE)

    @contextmanager
    def seat(self, socket: web.WebSocketResponse, sitting: Sitting) -> Iterator[Screen]:
        if len(self._screens) >= limits.MOST_PAGES:
            raise Refusal(WebReason.FULL)
        company = self._companies[sitting.seat.player_id]
        screen = Screen(socket, sitting, self._services, company, self._at_once)
        company.screens.append(screen)
        self._screens.add(screen)
        # The oldest, which is often a connection that died unnoticed.
        for old in company.screens[: -limits.PAGES_EACH]:
            old.dismiss(WebReason.CROWDED_OUT)
        try:
            yield screen
        finally:
            self._screens.remove(screen)
            company.screens.remove(screen)
            if not company.screens:
                del self._companies[sitting.seat.player_id]

    def close(self) -> None:
        for screen in self._screens:
            screen.dismiss(PlayReason.RESTARTING)

    async def watch(self) -> None:
        """Chat and other processes tell this one nothing, so it asks: once for all its pages."""
        while True:
            await asyncio.sleep(_WATCH_INTERVAL)
            # A player who moves meanwhile is told, and the host too.
            with suppress(DatabaseFault):
                await self._compare(list(self._screens))

    async def _compare(self, screens: list[Screen]) -> None:
        if not screens:
            return
        pulses = await self._services.sittings.pulses([screen.sitting.id for screen in screens])
        now = self._services.clock.now()
        for screen in screens:
            if pulse := pulses.get(screen.sitting.id):
                screen.compare(pulse, now)
            else:
                screen.dismiss(WebReason.ENDED)
