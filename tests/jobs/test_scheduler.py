"""What happens at a set time, and what follows from a move: each in one process."""

import asyncio

import pytest

from bot.common.clock import Clock
from bot.features.duels.models import DUEL_RESULT
from bot.jobs import outbox
from bot.jobs.outbox import Announcement, Outbox
from bot.jobs.scheduler import Scheduler
from tests.rig.arrange import NOON, opened

RESULT = Announcement(DUEL_RESULT, 7)


@pytest.fixture
async def second(address, database):
    async with opened(address) as second:
        yield second


def noting(database):
    """A scheduler, and the times at which its job has run."""
    clock = Clock()
    clock.learn_date(NOON)
    scheduler, runs = Scheduler(database, clock), []

    async def job(now):
        runs.append(now)

    scheduler.add(job)
    return scheduler, runs


async def test_one_process_leads_and_another_takes_over_when_it_falls_silent(database, second):
    (one, first_runs), (other, second_runs) = noting(database), noting(second)
    for now in range(NOON, NOON + 300, 20):
        await asyncio.gather(one.tick(now), other.tick(now))
    assert sorted(map(len, (first_runs, second_runs))) == [0, 15]
    follower, runs = (other, second_runs) if first_runs else (one, first_runs)
    await follower.tick(NOON + 400)
    assert runs == [NOON + 400]


async def test_a_process_that_stops_hands_over_at_once(database, second):
    (one, first_runs), (other, second_runs) = noting(database), noting(second)
    async with one.running(), asyncio.timeout(60):
        while not first_runs:
            await asyncio.sleep(0.01)
    await other.tick(first_runs[0])
    assert second_runs == first_runs[:1]


async def test_a_lease_taken_by_a_wrong_clock_holds_nobody_up(database, second):
    (one, _), (other, runs) = noting(database), noting(second)
    await one.tick(NOON + 86_400)
    await other.tick(NOON)
    assert runs == [NOON]


async def test_a_job_that_fails_is_logged_and_stops_no_other(database, caplog):
    scheduler, runs = Scheduler(database, Clock()), []

    async def job(now):
        runs.append(now)
        raise ValueError("planted")

    scheduler.add(job)
    scheduler.add(job)
    await scheduler.tick(NOON)
    assert runs == [NOON, NOON] and "planted" in caplog.text


async def deliver(database, now=NOON):
    async with Outbox(database).delivering(RESULT, now) as is_first:
        await asyncio.sleep(0)
        return is_first


async def test_an_announcement_is_delivered_once(database, second):
    await database.commit(outbox.add(RESULT, NOON))
    assert sum(await asyncio.gather(*map(deliver, [database, second] * 3))) == 1
    assert not await deliver(second, NOON + 3600)


async def test_a_delivery_that_fails_can_be_tried_again(database, second):
    await database.commit(outbox.add(RESULT, NOON))
    with pytest.raises(ConnectionError):
        async with Outbox(database).delivering(RESULT, NOON):
            raise ConnectionError
    assert await deliver(second)


async def test_the_claim_of_a_process_that_died_runs_out(database, second):
    await database.commit(outbox.add(RESULT, NOON), outbox.claim(RESULT, NOON, NOON + 60))
    assert not await deliver(second, NOON + 59)
    assert await Outbox(second).due(DUEL_RESULT, NOON + 60, 10) == [RESULT]
    assert await deliver(second, NOON + 60)
