"""A server's rankings, and what its managers can do to them."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.common.keyed_lock import KeyedLock
from bot.db.database import Conflict, Database, Statement
from bot.features.daily import store as daily_store
from bot.features.daily.league import week_of
from bot.features.daily.service import DailyService
from bot.game import guild_store, removals, scores
from bot.game import store as games
from bot.game.errors import RankingReason
from bot.game.hooks import Hooks
from bot.game.ladders import Ladder
from bot.game.models import Actor, Score, Standing
from bot.game.removals import BANNED, EVERYONE
from bot.jobs.scheduler import Scheduler

PAGE_SIZE = 10
LAST_PAGE = 10**8


class Page(NamedTuple):
    ladder: Ladder
    number: int
    standings: list[Standing]
    has_more: bool
    own: Standing | None
    # Whether its scores are points, and not the ordinary score.
    has_points: bool = False
    # Of a daily that has closed.
    par: int | None = None


class LeaderboardService:
    def __init__(
        self, database: Database, hooks: Hooks, daily: DailyService, scheduler: Scheduler
    ) -> None:
        self._daily = daily
        self._database = database
        self._hooks = hooks
        scheduler.add(self.complete_resets)
        self._resets = KeyedLock()

    async def page(
        self, actor: Actor, guild_id: int, ladder: Ladder, number: int, day: int | None = None
    ) -> Page:
        """A page, counted from 0, as of today or `day`. One that is gone gives the first."""
        await self._settle_overdue(actor, guild_id)
        day = day or actor.day
        skip = min(number, LAST_PAGE) * PAGE_SIZE
        if ladder is Ladder.LEAGUE:
            places = range(skip + 1, skip + PAGE_SIZE + 2)
            listed, own = await self._daily.league(
                guild_id, day, actor.day, places, actor.player_id
            )
        else:
            where = (self._database, guild_id, ladder.on(day))
            listed = await scores.page(*where, skip, PAGE_SIZE + 1)
            own = await scores.standing(*where, actor.player_id)
        if number and not listed:
            return await self.page(actor, guild_id, ladder, 0, day)
        has_more, has_points = len(listed) > PAGE_SIZE, ladder is Ladder.LEAGUE
        page = Page(ladder, number, listed[:PAGE_SIZE], has_more, own, has_points)
        if ladder in (Ladder.DAILY, Ladder.YESTERDAY) and listed:
            return await self._as_daily(page, day - (ladder is Ladder.YESTERDAY), actor.day)
        return page

    async def occupied(
        self, actor: Actor, guild_id: int, ladders: Sequence[Ladder]
    ) -> list[Ladder]:
        """Those of the ladders that have someone on them today."""
        names = {ladder: [ladder.on(actor.day)] for ladder in ladders}
        if Ladder.LEAGUE in names:
            names[Ladder.LEAGUE] = [Ladder.DAILY.on(day) for day in week_of(actor.day)]
        found = await scores.occupied(self._database, guild_id, list(chain(*names.values())))
        return [ladder for ladder in ladders if found.intersection(names[ladder])]

    async def follow_name(self, guild_id: int, player_id: int, name: str) -> None:
        rank_status = await removals.rank_status(self._database, player_id, guild_id)
        if rank_status.name not in (None, name):
            await self._database.commit(scores.rename(player_id, guild_id, name))

    async def held(self, actor: Actor, guild_id: int, player_id: int) -> list[Score]:
        await self._settle_overdue(actor, guild_id)
        return await scores.held(self._database, guild_id, player_id)

    async def is_banned(self, guild_id: int, player_id: int) -> bool:
        return (await removals.rank_status(self._database, player_id, guild_id)).is_banned

    async def remove(
        self, actor: Actor, guild_id: int, player_id: int, *, asked_at: int
    ) -> list[Score]:
        """Returns what was removed. `asked_at` is the id of the question, which counts once."""
        mark = removals.mark(guild_id, player_id, actor.id, asked_at)
        return await self._take_off(actor, guild_id, player_id, mark)

    async def ban(self, actor: Actor, guild_id: int, player_id: int) -> list[Score]:
        mark = removals.mark(guild_id, player_id, BANNED, BANNED)
        return await self._take_off(actor, guild_id, player_id, mark)

    async def unban(self, actor: Actor, guild_id: int, player_id: int) -> bool:
        """False if they were not banned. What they began meanwhile stays off the rankings."""
        try:
            await self._database.commit(removals.unban(guild_id, player_id, actor.id))
        except Conflict:
            return False
        return True

    async def begin_reset(self, actor: Actor, guild_id: int, asked_at: int) -> None:
        """Nothing ranks in the server until the reset is complete."""
        await self._settle_overdue(actor, guild_id)
        await self._once(removals.mark(guild_id, EVERYONE, actor.id, asked_at))

    async def complete_reset(self, guild_id: int) -> None:
        # The scheduler's job would otherwise join in, and moves would wait behind both.
        async with self._resets.at(guild_id):
            await scores.drain_reset(self._database, guild_id)
            await self._database.commit(
                removals.cleared(guild_id), guild_store.queue_role_update(guild_id)
            )

    async def complete_resets(self, now: int) -> None:
        """For a process that stopped part of the way through one."""
        for guild_id in await removals.clearing(self._database):
            await self.complete_reset(guild_id)

    async def _as_daily(self, page: Page, day: int, today: int) -> Page:
        own = await daily_store.mark_unfinished(self._database, day, [page.own] if page.own else [])
        return page._replace(
            standings=await daily_store.mark_unfinished(self._database, day, page.standings),
            own=next(iter(own), None),
            has_points=(await self._daily.rules_on(day)).has_points,
            par=await self._daily.par(day) if day < today else None,
        )

    async def _settle_overdue(self, actor: Actor, guild_id: int) -> None:
        for hooks in self._hooks.values():
            await hooks.settle_overdue(actor, guild_id)

    async def _take_off(
        self, actor: Actor, guild_id: int, player_id: int, mark: Statement
    ) -> list[Score]:
        held = await self.held(actor, guild_id, player_id)
        await self._once(
            mark,
            games.interrupt(player_id),
            games.forget_mover(player_id, guild_id),
            *scores.remove(guild_id, player_id),
            guild_store.queue_role_update(guild_id),
        )
        return held

    async def _once(self, mark: Statement, *others: Statement) -> None:
        try:
            await self._database.commit(mark, *others)
        except Conflict:
            raise Refusal(RankingReason.DONE_ALREADY) from None
