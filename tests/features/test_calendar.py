"""The calendar's arithmetic, and what two processes do with one plan."""

import asyncio
from datetime import UTC, datetime

from hypothesis import given
from hypothesis import strategies as st

from bot.common.clock import DAY, HOUR, WEEK
from bot.engine.rules import Rules
from bot.features.calendar.models import PLAN_NOTICE, PingRole, Plan, When
from bot.host.dates import mend_future
from bot.services import Services
from tests.rig.arrange import actor

whens = st.builds(When, st.integers(0, 6), st.integers(0, 23), st.booleans())
plans = st.builds(
    lambda when, hours: Plan(1, 1, when.next_after(0), when.is_weekly, hours * HOUR),
    whens,
    st.sampled_from([1, 3, 24, 72, 168]),
)


@given(whens, st.integers(0, 2**32))
def test_a_start_is_on_its_day_and_hour_within_a_week(when, now):
    starts_at = when.next_after(now)
    start = datetime.fromtimestamp(starts_at, UTC)
    assert (start.weekday(), start.hour) == when[:2]
    assert starts_at % HOUR == 0 and now < starts_at <= now + WEEK


@given(plans, plans)
def test_plans_overlap_if_they_ever_share_an_hour(one, other):
    def hours(plan):
        weeks = range(0, 10 * WEEK if plan.is_weekly else 1, WEEK)
        return {week + at for week in weeks for at in range(plan.starts_at, plan.ends_at, HOUR)}

    assert one.overlaps(other) == bool(hours(one) & hours(other))


async def test_two_processes_start_each_plan_once(services, database):
    manager = actor()
    for weekday, is_weekly in ((0, False), (1, True)):
        manager = manager._replace(guild_id=manager.guild_id + 1)
        when = When(weekday, 20, is_weekly)
        await services.calendar.plan_event(manager, when, "Cup", HOUR)
        await services.calendar.plan_game_night(manager, when, Rules.TO_256)
        both = (services, Services(database))
        now = when.next_after(manager.time)
        await asyncio.gather(*(each.calendar.start_due(now) for each in both))
        for table in ("events", "races"):
            sql = f"SELECT 1 FROM {table} WHERE server_id = ?1"
            assert len(await database.fetch(sql, manager.guild_id)) == 1


async def test_a_manager_cannot_remove_another_servers_plan(services):
    manager = actor()
    await services.calendar.plan_event(manager, When(0, 0, True), "Cup", HOUR)
    (plan,) = await services.calendar.coming(manager.guild_id)
    await services.calendar.remove(actor(guild_id=manager.guild_id + 1), plan.id)
    assert await services.calendar.coming(manager.guild_id) == [plan]


async def test_a_plan_that_a_wrong_clock_moved_far_ahead_comes_back(services, database):
    manager, when = actor(), When(4, 20, True)
    await services.calendar.plan_game_night(manager, when, Rules.TO_256)
    await services.calendar.start_due(manager.time + 400 * DAY)
    await database.commit(*mend_future(manager.time))
    (plan,) = await services.calendar.coming(manager.guild_id)
    assert plan.starts_at == when.next_after(manager.time)


async def test_a_notice_read_as_due_is_not_delivered_once_its_plan_has_moved_on(services):
    manager = actor()
    await services.calendar.plan_event(manager, When(0, 0, True), "Cup", HOUR)
    now = When(0, 0, True).next_after(manager.time)
    (notice,) = await services.outbox.due(PLAN_NOTICE, now, 1)
    await services.calendar.start_due(now)
    async with services.outbox.delivering(notice, now, if_due=True) as is_ours:
        assert not is_ours


async def test_a_forgotten_server_leaves_no_plan_and_no_role(services, database):
    manager = actor()
    await services.calendar.plan_event(manager, When(0, 0, True), "Cup", HOUR)
    await services.pings.choose(manager.guild_id, PingRole(5, is_on=True))
    await services.installs.removed(manager.guild_id, manager.time)
    await services.installs.forget_idle(manager.time + 31 * DAY)
    assert not await database.fetch("SELECT 1 FROM plans UNION SELECT 1 FROM ping_roles")
