"""Ending work on a signal, so that it still cleans up after itself."""

import asyncio
import signal
from collections.abc import Coroutine

__all__ = ["stop_signal", "until_stopped"]


def stop_signal() -> asyncio.Event:
    """An event that SIGTERM, Ctrl-C or closing the terminal sets."""
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    numbers = [signal.SIGINT, signal.SIGTERM]
    # Windows has no such signal, and nohup asks for it to be ignored.
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        numbers.append(signal.SIGHUP)
    for number in numbers:
        # Not loop.add_signal_handler, which Windows lacks.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def until_stopped(work: Coroutine[object, object, None]) -> bool:
    """Do the work, but cancel it, once, on a signal. Returns whether it ran to its end."""
    stop = stop_signal()
    working = asyncio.create_task(work)
    working.add_done_callback(lambda _: stop.set())
    await stop.wait()
    working.cancel()
    await asyncio.wait([working])
    if working.cancelled():
        return False
    working.result()
    return True
