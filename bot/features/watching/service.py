"""Links that let anyone watch. One names a game or a race, and nobody, so nothing is stored."""

import hmac
import re
import secrets
from collections.abc import Mapping

from bot.common.clock import Clock
from bot.common.errors import Refusal
from bot.db import meta
from bot.db.database import Database
from bot.features.races.models import Race
from bot.features.races.service import RaceService
from bot.features.watching import store
from bot.features.watching.errors import WatchReason
from bot.features.watching.models import PublicGame, Subject

_ROUTE = re.compile(r"watch/([gr])([0-9]{1,19})/[0-9a-f]{32}")
_COUNT_SECONDS = 30


def check(shown: Race | PublicGame | None) -> None:
    """Refuse what cannot be watched, or has nothing more to show."""
    if isinstance(shown, PublicGame) and not shown.is_open:
        raise Refusal(WatchReason.CLOSED)
    if shown is None or (shown.is_settled if isinstance(shown, Race) else shown.has_ended):
        raise Refusal(WatchReason.OVER)


class WatchService:
    def __init__(self, database: Database, clock: Clock, races: RaceService) -> None:
        self._database = database
        self._clock = clock
        self._races = races
        self._secret = b""
        self._process = secrets.randbits(63)
        self._noted: Mapping[int, int] = {}
        self._noted_at = 0

    async def route(self, subject: Subject) -> str:
        """For a link. It is refused if there is nothing to watch."""
        check(await self.read(subject))
        return await self._signed(subject)

    async def enter(self, route: str) -> Subject:
        """A forgery costs no query."""
        parts = _ROUTE.fullmatch(route)
        subject = Subject(parts[1] == "r", int(parts[2])) if parts else None
        if not (subject and hmac.compare_digest(route, await self._signed(subject))):
            raise Refusal(WatchReason.OVER)
        check(await self.read(subject))
        return subject

    async def read(self, subject: Subject) -> Race | PublicGame | None:
        """It waits for no player's turn. None if it is gone."""
        if not subject.is_race:
            return await store.game(self._database, subject.id)
        try:
            return await self._races.settle_if_due(subject.id, int(self._clock.now()))
        except Refusal:
            return None

    async def game(self, game_id: int) -> PublicGame | None:
        return await store.game(self._database, game_id)

    async def audiences(self, here: Mapping[int, int]) -> dict[int, int]:
        """Given this process's watchers, by game or race, it returns those of all processes."""
        now = int(self._clock.now())
        if here != self._noted or (here and now >= self._noted_at + _COUNT_SECONDS // 2):
            until = now + _COUNT_SECONDS
            await self._database.commit(*store.note_audiences(self._process, here, now, until))
            self._noted, self._noted_at = here, now
        return await store.audiences(self._database, now)

    async def _signed(self, subject: Subject) -> str:
        self._secret = self._secret or await meta.secret(self._database, "watch_secret")
        claim = f"watch/{'r' if subject.is_race else 'g'}{subject.id}"
        return f"{claim}/{hmac.digest(self._secret, claim.encode(), 'sha256')[:16].hex()}"
