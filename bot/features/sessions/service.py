"""Letting a player in to the web board: a link's token opens a session, and its key keeps it open.

Both are `session.expiry.signature`. The session's row says whose it is and for which game, so a
token gives nothing away, and deleting the row ends them all.
"""

import hmac
import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.common.clock import DAY, Clock
from bot.common.errors import Refusal
from bot.common.ids import new_id
from bot.db import meta
from bot.db.database import Database
from bot.features.sessions import store
from bot.features.sessions.errors import WebReason
from bot.features.sessions.models import GameVersion, WebSession
from bot.game.models import Actor, GameSlot
from bot.jobs.scheduler import Scheduler

LINK_MINUTES = 15
_SWEEP_SECONDS = 600
_SECRET = "web_secret"
# Matched from the start only: a pasted link may have gained a bracket or a full stop.
_TOKEN = re.compile(r"(([0-9]{1,19})\.([0-9]{1,12}))\.([0-9a-f]{32})")


class Site(NamedTuple):
    url: str
    has_activity: bool


class SessionService:
    def __init__(self, database: Database, clock: Clock, scheduler: Scheduler) -> None:
        scheduler.add(self.sweep)
        self._database = database
        self._clock = clock
        self._swept_at = 0
        self._secret = b""
        # Set while the web board is being served.
        self.site: Site | None = None

    async def begin(
        self, actor: Actor, slot: GameSlot, locale: str, instance: str | None = None
    ) -> WebSession:
        if not slot.mode.terms.web or slot.player_id != actor.player_id:
            raise Refusal(WebReason.NOT_ON_THE_WEB)
        where = (actor.guild_id, actor.channel_id)
        session = WebSession(actor.id, slot, actor.name, *where, locale, self._now() + DAY)
        await self._database.commit(*store.insert(session, instance))
        return session

    async def link(self, session: WebSession) -> str:
        assert self.site
        token = await self._signed(f"{session.id}.{self._now() + LINK_MINUTES * 60}")
        # A browser sends a fragment to no server, so no log gets it.
        return f"{self.site.url}#{token}"

    async def key(self, session: WebSession) -> str:
        return await self._signed(f"{session.id}.{session.ends_at}")

    async def enter(self, tokens: Sequence[str]) -> WebSession:
        """The session of the first token that is good. A forgery costs no query."""
        reason = WebReason.BAD_LINK
        for token in tokens:
            parts = _TOKEN.match(token)
            if not parts or not hmac.compare_digest(parts[0], await self._signed(parts[1])):
                continue
            if self._now() >= int(parts[3]):
                reason = WebReason.EXPIRED
            elif session := await store.by_id(self._database, int(parts[2])):
                return session
            else:
                reason = WebReason.ENDED
        raise Refusal(reason)

    async def launched(self, player_id: int, instance: str) -> WebSession | None:
        """The session that the player last launched this Activity for."""
        return await store.launched(self._database, player_id, instance, self._now())

    async def versions(self, session_ids: list[int]) -> dict[int, GameVersion]:
        return await store.versions(self._database, session_ids, self._now())

    async def sweep(self, now: int) -> None:
        if abs(now - self._swept_at) >= _SWEEP_SECONDS:
            await self._database.commit(store.sweep(now))
            self._swept_at = now

    def actor(self, session: WebSession) -> Actor:
        now, who = self._clock.now(), (session.slot.player_id, session.name)
        return Actor(new_id(now), int(now), *who, session.guild_id, session.channel_id)

    def _now(self) -> int:
        return int(self._clock.now())

    async def _signed(self, claim: str) -> str:
        self._secret = self._secret or await meta.secret(self._database, _SECRET)
        return f"{claim}.{hmac.digest(self._secret, claim.encode(), 'sha256')[:16].hex()}"
