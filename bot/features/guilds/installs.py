"""Forgetting a server, once the bot has been removed from it and nobody plays there."""

from collections.abc import Callable
from itertools import chain

from bot.common.clock import DAY
from bot.common.ids import time_of
from bot.db.database import Database
from bot.features.guilds import store
from bot.game import scores
from bot.game.hooks import Hooks
from bot.jobs.scheduler import Scheduler

KEPT_DAYS = 30


class InstallService:
    def __init__(self, database: Database, hooks: Hooks, scheduler: Scheduler) -> None:
        self._database = database
        self._hooks = hooks
        scheduler.add(self.forget_idle)

    async def added(self, guild_id: int) -> None:
        if await store.is_removed(self._database, guild_id) is not False:
            await self._database.commit(store.added(guild_id))

    async def removed(self, guild_id: int, now: int) -> None:
        await self._database.commit(store.removed(guild_id, now))

    async def is_in(self, guild_id: int) -> bool:
        """Whether the bot is a member, on any shard."""
        return await store.is_removed(self._database, guild_id) is False

    async def used(self, guild_id: int, now: int) -> None:
        """People can go on playing through their own installs."""
        if await store.is_removed(self._database, guild_id):
            await self._database.commit(store.used(guild_id, now))

    async def catch_up(self, listed: set[int], is_covered: Callable[[int], bool], now: int) -> None:
        """Discord lists the bot's servers a shard at a time, and tells of no change while away."""
        known = set(filter(is_covered, await store.present(self._database)))
        for guild_id in listed - known:
            await self.added(guild_id)
        for guild_id in known - listed:
            await self.removed(guild_id, now)

    async def forget_idle(self, now: int) -> None:
        database, since = self._database, now - KEPT_DAYS * DAY
        for guild_id in await store.idle(database, since):
            played_at = time_of(await store.last_played(database, guild_id))
            if played_at > since:
                await database.commit(store.used(guild_id, played_at))
            # The bot may have been added back while the servers before this one were cleared.
            elif guild_id in await store.idle(database, since):
                await scores.drain_server(database, guild_id)
                of_modes = (hooks.forget_guild(guild_id) for hooks in self._hooks.values())
                await database.commit(*store.forget(guild_id), *chain(*of_modes))
