"""Copying a SQLite database page by page, on a thread of its own, so that no move waits."""

import asyncio
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

from bot.common.errors import DatabaseFault

_PAGES_A_STEP = 1000
_INSTRUCTIONS_A_STEP = 100_000


def _open(path: Path) -> closing[sqlite3.Connection]:
    uri = f"{path.absolute().as_uri()}?mode=rw"
    return closing(sqlite3.connect(uri, isolation_level=None, uri=True))


def _snapshot(path: Path, target: Path, abandoned: threading.Event) -> None:
    def step(*_: int) -> None:
        if abandoned.is_set():
            raise InterruptedError

    target.touch(0o600)
    with _open(path) as original, _open(target) as copy:
        # Within one read, the copy does not start over at each move.
        original.executescript("BEGIN; SELECT COUNT(*) FROM sqlite_master")
        original.backup(copy, pages=_PAGES_A_STEP, progress=step)
        original.rollback()
        # One file, which reads anywhere.
        copy.execute("PRAGMA journal_mode = DELETE")
        copy.set_progress_handler(abandoned.is_set, _INSTRUCTIONS_A_STEP)
        ((verdict,),) = copy.execute("PRAGMA integrity_check(1)")
    if verdict != "ok":
        raise DatabaseFault(f"The copy is damaged. Run `2048-bot doctor`. (SQLite: {verdict})")


async def snapshot(path: Path, target: Path) -> None:
    """Copy one moment of a database to a new file, and read all of the copy for damage."""
    abandoned = threading.Event()
    copying = asyncio.create_task(asyncio.to_thread(_snapshot, path, target, abandoned))
    try:
        # Not `shield`, which from Python 3.14 logs how an abandoned copy ends.
        await asyncio.wait([copying])
        copying.result()
    except sqlite3.Error as error:
        raise DatabaseFault(f"Run `2048-bot doctor`. (SQLite: {error})") from None
    finally:
        # The caller may remove the file only once the thread has let go of it.
        abandoned.set()
        await asyncio.gather(copying, return_exceptions=True)
