"""Taking blocking jobs to a thread, many to a batch."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

# A batch starts no job after this long. The finished ones are waiting for it to end, and a whole
# crowd's results at once would keep the event loop from acknowledging other clicks.
BATCH_SECONDS = 0.1


class _Done(NamedTuple):
    answer: asyncio.Future[Any]
    result: object = None
    error: Exception | None = None


class BatchExecutor(Generic[P]):
    """Runs jobs in order. `to_thread` calls a function on the thread, with the jobs' arguments.

    With a crossing for each job, a busy thread and a busy event loop keep handing the interpreter
    back and forth, which costs more than a move's SQL does.
    """

    def __init__(self, to_thread: Callable[[Callable[P, Any]], Awaitable[Any]]) -> None:
        self._run_batch = to_thread
        self._waiting: deque[tuple[Callable[P, object], asyncio.Future[Any]]] = deque()
        self._running: asyncio.Task[None] | None = None

    def run(self, job: Callable[P, T]) -> Awaitable[T]:
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, answer))
        if self._running is None or self._running.done():
            self._running = asyncio.create_task(self._run_all())
        return answer

    async def finish(self) -> None:
        """Wait until no job is left."""
        if self._running:
            await self._running

    async def _run_all(self) -> None:
        while self._waiting:
            try:
                done = await self._run_batch(self._work)
            except Exception as failure:
                done = [_Done(answer, error=failure) for _, answer in self._waiting]
                self._waiting.clear()
            for answer, result, error in done:
                if answer.cancelled():
                    continue
                if error:
                    answer.set_exception(error)
                else:
                    answer.set_result(result)

    def _work(self, *arguments: P.args, **options: P.kwargs) -> list[_Done]:
        done = []
        leaving_at = time.monotonic() + BATCH_SECONDS
        # Not those that arrive meanwhile, or answers would wait for one sync after another.
        for _ in range(len(self._waiting)):
            if time.monotonic() >= leaving_at:
                break
            job, answer = self._waiting.popleft()
            if answer.cancelled():
                continue
            try:
                done.append(_Done(answer, job(*arguments, **options)))
            except Exception as error:
                done.append(_Done(answer, error=error))
        return done
