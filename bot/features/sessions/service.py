"""Signing in to the web board: a link is used once, and the browser that used it keeps a key.

Both are `row.expiry.signature`. The row says whose it is, so neither gives anything away, and
deleting the row ends it.
"""

import hmac
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.common.clock import DAY, Clock
from bot.common.errors import DatabaseFault, Refusal
from bot.common.ids import new_id
from bot.db import meta
from bot.db.database import Database, Statement, retrying
from bot.db.erase_guard import guarding_erases
from bot.features.sessions import store
from bot.features.sessions.errors import WebReason
from bot.features.sessions.models import Browser, Choices, GameVersion, Link, SignIn
from bot.game.models import Actor, GameSlot
from bot.jobs.scheduler import Scheduler

LINK_MINUTES = 15
SIGNED_IN_DAYS = 30
# The expiry of a key that lasts for as long as it is used.
_ENDLESS = 10**11
_NOTED_EVERY = 600
_SECRET = "web_secret"
# Matched from the start only: a pasted link may have gained a bracket or a full stop.
_TOKEN = re.compile(r"(([0-9]{1,19})\.([0-9]{1,12}))\.([0-9a-f]{32})")


class Site(NamedTuple):
    url: str
    has_activity: bool = False
    # Whether a key can be overheard on its way. Then it lasts a day.
    is_plain: bool = False


class _Token(NamedTuple):
    row_id: int
    expires_at: int


class SessionService:
    def __init__(self, database: Database, clock: Clock, scheduler: Scheduler) -> None:
        scheduler.add(self.sweep)
        self._database = database
        self._clock = clock
        self._swept_at = 0
        self._secret = b""
        # Set while the web board is being served.
        self.site: Site | None = None

    async def link(
        self,
        actor: Actor,
        slot: GameSlot,
        locale: str,
        instance: str | None = None,
        game_id: int | None = None,
    ) -> str:
        """With an instance, it is for that Activity to find. With a game, for its analysis."""
        assert self.site
        if not slot.mode.terms.web or slot.player_id != actor.player_id:
            raise Refusal(WebReason.NOT_ON_THE_WEB)
        link, now = Link(actor.id, slot, actor.name, locale, actor.guild_id, game_id), self._now()
        await self._database.commit(*store.add_link(link, actor.channel_id, instance, now + DAY))
        # A browser sends a fragment to no server, so no log gets it.
        return f"{self.site.url}#{await self._sign(link.id, now + LINK_MINUTES * 60)}"

    async def enter(self, key: str, token: str, claimant: str, label: str) -> SignIn:
        """Let in a browser that has a key, a link's token or both. A forgery costs no query."""
        with guarding_erases():
            return await retrying(lambda: self._enter(key, token, claimant, label))

    async def launch(self, actor: Actor, locale: str, instance: str, label: str) -> SignIn:
        """Let in an Activity, whose player Discord has named. Its key is lost when it closes."""
        link = await store.launched(self._database, actor.player_id, instance)
        ends_at = actor.time + DAY
        who = (actor.player_id, actor.name, locale, label, actor.guild_id)
        browser = Browser(actor.id, *who, actor.time, ends_at)
        await self._database.commit(*store.sign_in(browser))
        return SignIn(browser, await self._sign(browser.id, ends_at), link)

    async def use(self, key: str) -> Browser:
        """The key's browser as it is now. It stays signed in for longer, if the key allows."""
        read, now = await self._read(key), self._now()
        browser = await self._browser(read)
        if not (read and browser):
            raise Refusal(WebReason.SIGNED_OUT)
        if abs(now - browser.used_at) >= _NOTED_EVERY:
            ends_at = max(browser.ends_at, min(read.expires_at, now + SIGNED_IN_DAYS * DAY))
            with suppress(DatabaseFault):
                await self._database.commit(store.note_use(browser.id, now, ends_at))
        return browser

    async def browsers(self, player_id: int) -> list[Browser]:
        """The one that was used last is first."""
        return await store.browsers(self._database, player_id, self._now())

    async def sign_out(self, player_id: int, browser_id: int | None) -> None:
        await self._database.commit(*store.sign_out(player_id, browser_id))

    async def choose_guild(self, browser: Browser, guild_id: int) -> None:
        await self._database.commit(store.choose_guild(browser.id, guild_id))

    def receipt(self, browser: Browser, page: int, number: int) -> Callable[[int], Statement]:
        """For `PlayRequest.receipt`. It is read back as `Browser.press`."""
        return partial(store.note_press, browser.id, page, number)

    async def choices(self, browser_ids: Collection[int]) -> dict[int, Choices]:
        return await store.choices(self._database, browser_ids, self._now()) if browser_ids else {}

    async def versions(self, game_ids: Collection[int]) -> dict[int, GameVersion]:
        return await store.versions(self._database, game_ids) if game_ids else {}

    async def sweep(self, now: int) -> None:
        if abs(now - self._swept_at) >= _NOTED_EVERY:
            await self._database.commit(*store.sweep(now))
            self._swept_at = now

    async def _enter(self, key: str, token: str, claimant: str, label: str) -> SignIn:
        known, read = await self._browser(await self._read(key)), await self._read(token)
        link = await store.link(self._database, read.row_id) if read else None
        is_fresh = read is not None and self._now() < read.expires_at
        if link and is_fresh and link.claimed_by in (None, claimant):
            return await self._claim(link, known, claimant, label)
        if known and (link is None or link.slot.player_id == known.player_id):
            return SignIn(known, key, link)
        if link:
            raise Refusal(WebReason.USED if link.claimed_by else WebReason.EXPIRED)
        if read:
            raise Refusal(WebReason.EXPIRED)
        raise Refusal(WebReason.BAD_LINK if token else WebReason.SIGNED_OUT)

    async def _claim(self, link: Link, known: Browser | None, claimant: str, label: str) -> SignIn:
        assert self.site
        now, player_id = self._now(), link.slot.player_id
        is_theirs = known is not None and known.player_id == player_id
        browser_id = link.browser_id or (known.id if known and is_theirs else new_id(now))
        expires_at = now + DAY if self.site.is_plain else _ENDLESS
        if link.browser_id is None:
            ends_at = min(expires_at, now + SIGNED_IN_DAYS * DAY)
            who = (player_id, link.name, link.locale, label, link.guild_id)
            await self._database.commit(
                store.claim(link.id, browser_id, claimant),
                *store.sign_in(Browser(browser_id, *who, now, ends_at)),
                # The browser gives up its key for the new one.
                *(store.sign_out(known.player_id, known.id) if known and not is_theirs else []),
            )
        key = await self._sign(browser_id, expires_at)
        return SignIn(await self.use(key), key, link)

    async def _browser(self, key: _Token | None) -> Browser | None:
        if key and self._now() < key.expires_at:
            return await store.browser(self._database, key.row_id, self._now())
        return None

    async def _read(self, token: str) -> _Token | None:
        parts = _TOKEN.match(token)
        if parts and hmac.compare_digest(parts[0], await self._sign(*parts.group(2, 3))):
            return _Token(int(parts[2]), int(parts[3]))
        return None

    async def _sign(self, row_id: int | str, expires_at: int | str) -> str:
        self._secret = self._secret or await meta.secret(self._database, _SECRET)
        claim = f"{row_id}.{expires_at}"
        return f"{claim}.{hmac.digest(self._secret, claim.encode(), 'sha256')[:16].hex()}"

    def _now(self) -> int:
        return int(self._clock.now())
