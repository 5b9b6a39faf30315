"""Ending work on a signal, so that it still cleans up after itself."""

import asyncio
import logging
import os
import signal
import threading
from collections.abc import Callable, Coroutine

log = logging.getLogger(__name__)

# Docker kills a container ten seconds after asking it to stop.
_LONGEST_STOP = 9.0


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


def exit_in_time() -> None:
    """Set a limit to the process's life. That loses nothing: a move is saved before it is shown."""

    def leave() -> None:
        log.warning("Stopped without waiting for the database or the network. Every game is saved.")
        # Any gentler way waits for threads, and one may be at a lock or looking up a name.
        os._exit(0)

    timer = threading.Timer(_LONGEST_STOP, leave)
    timer.daemon = True
    timer.start()


async def until_stopped(
    work: Coroutine[object, object, None], on_signal: Callable[[], None] = lambda: None
) -> bool:
    """Do the work, but cancel it, once, on a signal. Returns whether it ran to its end."""
    stop = stop_signal()
    working = asyncio.create_task(work)
    working.add_done_callback(lambda _: stop.set())
    await stop.wait()
    if working.cancel():
        on_signal()
    await asyncio.wait([working])
    if working.cancelled():
        return False
    working.result()
    return True
