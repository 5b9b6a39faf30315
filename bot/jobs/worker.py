"""A process for heavy work, so that nobody's click waits for it."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import TypeVar, TypeVarTuple

from bot.common.errors import BusyReason, Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_in_threads = ContextVar("in_threads", default=False)


@contextmanager
def run_in_threads() -> Iterator[None]:
    """For a short command, where no click waits and further processes would only take memory."""
    token = _in_threads.set(True)
    try:
        yield
    finally:
        _in_threads.reset(token)


def _settle_in(niceness: int) -> None:
    # Ctrl-C reaches every process in the terminal, and it is the bot's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    """A bot that is killed cannot stop its worker, so the worker watches for that."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


class Worker:
    """Starts on first use, and again if it dies. Each player has at most one job waiting."""

    def __init__(self, *, queue_limit: int, niceness: int) -> None:
        self._queue_limit = queue_limit
        self._niceness = niceness
        self._waiting: set[int] = set()
        self._turn = asyncio.Lock()
        self._pool: ProcessPoolExecutor | None = None
        self._pid: int | None = None
        self._is_closed = False

    @contextmanager
    def place_for(self, player_id: int) -> Iterator[None]:
        """A place in the queue, for one job or a series of them."""
        if player_id in self._waiting:
            raise Refusal(BusyReason.YOUR_JOB)
        if len(self._waiting) >= self._queue_limit:
            raise Refusal(BusyReason.OTHERS_JOBS)
        self._waiting.add(player_id)
        try:
            yield
        finally:
            self._waiting.remove(player_id)

    async def run(
        self, player_id: int, job: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T:
        with self.place_for(player_id):
            return await self.run_in_turn(job, *arguments)

    async def run_in_turn(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Run a job that is never refused: it is no player's, or has its place already."""
        # One at a time, so that a job which kills the process takes no other job with it.
        async with self._turn:
            if _in_threads.get():
                return await asyncio.to_thread(job, *arguments)
            try:
                return await self._submit(job, *arguments)
            except BrokenExecutor:
                log.warning("The coach's worker process ended in the middle of a job.")
                return await self._submit(job, *arguments)

    async def _submit(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        try:
            if self._pool is None and not self._is_closed:
                # Not forked: a fork would copy the bot's memory, threads and database handles.
                context = multiprocessing.get_context("spawn")
                self._pool = ProcessPoolExecutor(1, context, _settle_in, (self._niceness,))
                self._pid = await asyncio.wrap_future(self._pool.submit(os.getpid))
            if self._pool is None or self._is_closed:
                raise Refusal(BusyReason.RESTARTING)
            return await asyncio.wrap_future(self._pool.submit(job, *arguments))
        except BrokenExecutor:
            self._pool = self._pid = None
            raise

    async def close(self) -> None:
        """Stop now, even in the middle of a job. Whoever is waiting is told to try again."""
        self._is_closed = True
        if self._pid and self._turn.locked():
            with suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGTERM)
        if self._pool:
            await asyncio.to_thread(self._pool.shutdown)
