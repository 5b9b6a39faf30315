import asyncio
import threading
import time
from functools import partial

import pytest

from bot.common.batch_executor import BATCH_SECONDS, BatchExecutor
from bot.engine.game import Game
from bot.game.models import Preferences
from cogs._board.position import position
from cogs._kit.cards import Card, Upload
from tests.rig.arrange import SEED


async def test_jobs_run_in_order_and_fail_alone():
    executor = BatchExecutor(asyncio.to_thread)
    numbers = iter(range(3))
    jobs = [numbers.__next__, lambda: 1 / 0, numbers.__next__, numbers.__next__]
    first, failed, *rest = await asyncio.gather(*map(executor.run, jobs), return_exceptions=True)
    assert [first, *rest] == [0, 1, 2] and isinstance(failed, ZeroDivisionError)


async def test_a_slow_job_is_answered_without_waiting_for_the_next():
    executor = BatchExecutor(asyncio.to_thread)
    answered = threading.Event()
    slow = executor.run(partial(time.sleep, 2 * BATCH_SECONDS))
    following = executor.run(partial(answered.wait, 30))
    await slow
    answered.set()
    assert await following


async def test_a_job_that_nobody_waits_for_is_left_out():
    executor = BatchExecutor(asyncio.to_thread)
    numbers = iter(range(2))
    executor.run(numbers.__next__).cancel()
    assert await executor.run(numbers.__next__) == 0


async def test_a_trip_that_cannot_start_fails_its_jobs_and_no_later_ones():
    breakdowns = [OSError("no thread")]

    async def trip(work):
        if breakdowns:
            raise breakdowns.pop()
        return await asyncio.to_thread(work)

    executor = BatchExecutor(trip)
    for answer in [executor.run(int), executor.run(int)]:
        with pytest.raises(OSError, match="no thread"):
            await answer
    assert await executor.run(int) == 0


async def test_a_board_does_not_wait_for_an_export():
    board_is_drawn = threading.Event()
    export = Upload("data.json", lambda: str(board_is_drawn.wait(30)).encode(), str)
    board = position(Game.new(SEED).board, Preferences(), "alt", over=True)
    exporting = asyncio.create_task(Card(export).render(uploads=True))
    await asyncio.sleep(0)
    await Card(board).render(uploads=True)
    board_is_drawn.set()
    assert (await exporting).files[0].fp.read() == b"True"
