"""What a page is told beside its screen: its place, a race to join, and who is watching.

Moves wait for none of it, as it can take a slow count, or a question to Discord.
"""

import asyncio
import time
from collections.abc import Mapping
from contextlib import suppress

from aiohttp import web

from bot.common.errors import DatabaseFault
from bot.features.races.models import OpenRace
from bot.game.state import GameState
from bot.i18n.language import use_language
from bot.i18n.text import say
from bot.web.protocol import send
from bot.web.screens import race
from bot.web.viewer import Viewer

# Counting a place costs more than a move does, so it gets a fifth of the database's time at most.
_PLACE_INTERVAL, _REST_AFTER_COUNTING = 2.0, 4


class SideNews:
    def __init__(
        self, socket: web.WebSocketResponse, viewer: Viewer, counting: asyncio.Lock
    ) -> None:
        self._socket = socket
        self._viewer = viewer
        self._counting = counting
        self._state: GameState | None = None
        self._race_id: int | None = None
        self._is_place_behind = asyncio.Event()
        # The race to offer, and how many are watching.
        self._around: tuple[OpenRace | None, int] = (None, 0)
        self._is_around_behind = asyncio.Event()

    def follow(self, state: GameState | None, race_id: int | None) -> None:
        """What the page shows now."""
        self._state, self._race_id = state, race_id
        self.recount()

    def recount(self) -> None:
        self._is_place_behind.set()

    def compare(self, offers: race.Offers, audiences: Mapping[int, int]) -> None:
        offer, subject = (
            offers.best_for(self._viewer),
            self._race_id or (self._state and self._state.id),
        )
        around = (
            offer if offer and offer.id != self._race_id else None,
            audiences.get(subject or 0, 0),
        )
        if around != self._around:
            self._around = around
            self._is_around_behind.set()

    async def tell_around(self) -> None:
        while await self._is_around_behind.wait():
            self._is_around_behind.clear()
            offered, count = self._around
            with use_language(self._viewer.language), suppress(DatabaseFault):
                offer = offered and await race.offer(self._viewer, offered)
                watchers = say("Watching: {count}", count=count) if count else ""
                await send(self._socket, {"type": "around", "offer": offer, "watchers": watchers})

    async def tell_place(self) -> None:
        while await self._is_place_behind.wait():
            self._is_place_behind.clear()
            if self._state and self._state.slot.mode.terms.ladders:
                with use_language(self._viewer.language), suppress(DatabaseFault):
                    async with self._counting:
                        await self._count()
                await asyncio.sleep(_PLACE_INTERVAL)

    async def _count(self) -> None:
        if state := self._state:
            began, viewer = time.monotonic(), self._viewer
            place = await viewer.services.games.place(viewer.actor(), state)
            rest = _REST_AFTER_COUNTING * (time.monotonic() - began)
            if self._state and self._state.id == state.id:
                # Translators: a place on a leaderboard, in very little room.
                text = place and say("#{place}", place=place)
                await send(self._socket, {"type": "place", "place": text})
            await asyncio.sleep(min(rest, _PLACE_INTERVAL))
