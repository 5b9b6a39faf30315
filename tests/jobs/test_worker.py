import asyncio
import os
import signal
from concurrent.futures import BrokenExecutor

import pytest

from bot.common.errors import Refusal
from bot.features.coaching import tasks
from bot.jobs.worker import Worker


@pytest.fixture
async def worker():
    worker = Worker(queue_limit=2, niceness=0)
    yield worker
    await worker.close()


async def test_a_full_queue_and_a_second_job_are_refused(worker):
    answers = await asyncio.gather(
        *(worker.run(player, abs, -player) for player in (1, 1, 2, 3)), return_exceptions=True
    )
    assert (answers[0], answers[2]) == (1, 2)
    assert isinstance(answers[1], Refusal) and "your last request" in str(answers[1])
    assert isinstance(answers[3], Refusal) and "busy with other players" in str(answers[3])
    assert await worker.run(3, abs, -3) == 3


async def test_a_dead_worker_is_replaced(worker):
    first = await worker.run(1, os.getpid)
    os.kill(first, signal.SIGKILL)
    assert await worker.run(1, os.getpid) not in (first, os.getpid())


async def test_a_job_that_kills_every_worker_fails_alone(worker):
    doomed, innocent = await asyncio.gather(
        worker.run(1, os._exit, 1), worker.run(2, abs, -2), return_exceptions=True
    )
    assert isinstance(doomed, BrokenExecutor) and innocent == 2


async def test_closing_ends_a_long_job_and_tells_those_waiting(worker):
    await worker.run(1, os.getpid)
    ends = asyncio.gather(*(worker.run(n, signal.pause) for n in (1, 2)), return_exceptions=True)
    await asyncio.sleep(0)
    await worker.close()
    assert all(isinstance(end, Refusal) and "restarting" in str(end) for end in await ends)


async def test_a_worker_loads_no_library_that_it_does_not_need(worker):
    await worker.run(1, tasks.invent_puzzle, b"")
    loaded = await worker.run(1, eval, "list(__import__('sys').modules)")
    assert "PIL" in loaded and not {"babel", "discord", "aiohttp", "aiosqlite"} & set(loaded)
