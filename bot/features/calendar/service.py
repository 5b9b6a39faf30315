"""The calendar: events and game nights that start by themselves, once or every week.

One transaction starts a plan and moves it on to its next week, so no start happens twice.
"""

from contextlib import suppress

from bot.common.clock import WEEK
from bot.common.errors import Refusal
from bot.common.ids import new_id
from bot.common.keyed_lock import KeyedLock
from bot.db.database import Conflict, Database, Statement
from bot.engine.rules import Rules
from bot.features.calendar import store
from bot.features.calendar.errors import CalendarReason
from bot.features.calendar.models import NOTICE_AHEAD, PLAN_NOTICE, Plan, When
from bot.features.events.service import EventService, checked_length, checked_name, starting
from bot.features.races import store as races
from bot.features.races.models import MINUTES
from bot.features.races.service import opening_lobby
from bot.game.models import Actor
from bot.i18n.markup import in_local_time, plain
from bot.jobs import outbox
from bot.jobs.outbox import Announcement
from bot.jobs.scheduler import Scheduler

# More could pass the limit of a message's text.
MOST_PLANS = 6
# With less than this left, an event is not worth starting.
_SHORTEST_EVENT = 5 * 60


class CalendarService:
    """Whoever passes an actor has checked that they manage their server."""

    def __init__(self, database: Database, events: EventService, scheduler: Scheduler) -> None:
        self._database = database
        self._events = events
        # So that of two plans made at once, the second is checked against the first.
        self._planning = KeyedLock()
        scheduler.add(self.start_due)
        scheduler.add(self.resume_posts)

    async def coming(self, guild_id: int) -> list[Plan]:
        """The soonest is first."""
        return await store.coming(self._database, guild_id)

    async def find(self, plan_id: int) -> Plan | None:
        return await store.load(self._database, plan_id)

    async def start_event(self, actor: Actor, name: str, seconds: int) -> None:
        """At once, unless it would run into one that is planned."""
        plan = Plan(0, actor.guild_id or 0, actor.time, False, checked_length(seconds))
        async with self._planning.at(plan.guild_id):
            _refuse_overlap(plan, await self.coming(plan.guild_id))
            await self._events.start(actor, name, seconds)

    async def plan_event(self, actor: Actor, when: When, name: str, seconds: int) -> None:
        assert seconds <= WEEK, "it would overlap its own repeat"
        await self._add(actor, when, checked_length(seconds), checked_name(name), None)

    async def plan_game_night(self, actor: Actor, when: When, rules: Rules) -> None:
        await self._add(actor, when, 60 * MINUTES[rules], "", rules)

    async def remove(self, actor: Actor, plan_id: int) -> None:
        """What it has started already goes on. It does nothing for a plan that has gone."""
        with suppress(Conflict):
            await self._database.commit(
                store.mark_removed(actor.guild_id or 0, plan_id),
                outbox.renew(Announcement(PLAN_NOTICE, plan_id), actor.time),
            )

    async def note_post(self, plan: Plan, channel_id: int, post_id: int) -> None:
        await self._database.commit(store.note_post(plan, channel_id, post_id))

    async def forget(self, plan: Plan) -> None:
        await self._database.commit(store.delete(plan.id))

    async def start_due(self, now: int) -> None:
        for plan in await store.due(self._database, now):
            # Someone else has dealt with it, or else it waits for the event that is running.
            with suppress(Conflict, Refusal):
                start = await self._starting(plan.as_of(now), now)
                await self._database.commit(*_moving_on(plan, now), *start)

    async def resume_posts(self, now: int) -> None:
        """Asked on every tick, so that no choice of a channel can slip past a post in flight."""
        for guild_id in await store.mended_guilds(self._database):
            await self._database.commit(outbox.resume(guild_id, now))

    async def _starting(self, plan: Plan, now: int) -> list[Statement]:
        """Nothing, if it would be over by now. A late event keeps its deadline."""
        if plan.rules and now < plan.ends_at:
            return opening_lobby(plan.guild_id, plan.rules, plan.starts_at, now)
        if not plan.rules and now < plan.ends_at - _SHORTEST_EVENT:
            event = await self._events.draft(plan.guild_id, plan.name, plan.ends_at, now)
            return starting(event, now)
        return []

    async def _add(
        self, actor: Actor, when: When, seconds: int, name: str, rules: Rules | None
    ) -> None:
        assert actor.guild_id is not None
        now, starts_at = actor.time, when.next_after(actor.time)
        plan = Plan(new_id(now), actor.guild_id, starts_at, when.is_weekly, seconds, name, rules)
        async with self._planning.at(plan.guild_id):
            others = await self.coming(plan.guild_id)
            _refuse_overlap(plan, others)
            if len(others) >= MOST_PLANS:
                raise Refusal(CalendarReason.FULL)
            if rules:
                await self._refuse_open_lobby(plan)
            elif (last := await self._events.latest(plan.guild_id)) and last.is_running(starts_at):
                until = in_local_time(last.ends_at)
                raise Refusal(CalendarReason.EVENT_RUNNING, name=plain(last.name), when=until)
            notice = outbox.add(Announcement(PLAN_NOTICE, plan.id), now)
            await self._database.commit(store.insert(plan), notice)

    async def _refuse_open_lobby(self, plan: Plan) -> None:
        """A game night leaves the calendar when its lobby opens, ten minutes before its time."""
        if await races.has_game_night(self._database, plan.guild_id, plan.starts_at):
            raise Refusal(CalendarReason.GAME_NIGHT_PLANNED)


def _refuse_overlap(plan: Plan, others: list[Plan]) -> None:
    """A game night may fall within an event."""
    for other in others:
        if bool(other.rules) != bool(plan.rules) or not plan.overlaps(other):
            continue
        if plan.rules:
            raise Refusal(CalendarReason.GAME_NIGHT_PLANNED)
        when = in_local_time(other.starts_at)
        raise Refusal(CalendarReason.EVENT_PLANNED, name=plain(other.name), when=when)


def _moving_on(plan: Plan, now: int) -> list[Statement]:
    if not plan.is_weekly:
        return [store.use_up(plan)]
    starts_at = plan.as_of(now).starts_at + WEEK
    notice = outbox.renew(Announcement(PLAN_NOTICE, plan.id), starts_at - NOTICE_AHEAD)
    return [store.move_on(plan, starts_at), notice]
