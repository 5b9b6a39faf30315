"""What restoring a backup must not undo. It is kept in two files, which outlive the database."""

import asyncio
import logging
import os
import re
from pathlib import Path

log = logging.getLogger(__name__)


def _write(file: Path, mode: str, text: str, *, sync: bool) -> None:
    try:
        with file.open(mode) as output:
            output.write(text)
            if sync:
                output.flush()
                os.fsync(output.fileno())
    except OSError as error:
        log.warning("%s cannot be written, and a restore needs it. (%s)", file, error.strerror)


def _read(file: Path, pattern: bytes) -> list[str]:
    """A line that a power cut tore is left out."""
    # Not Path's own, which raises for a folder that is out of reach.
    found = re.findall(pattern, file.read_bytes()) if os.path.exists(file) else []  # noqa: PTH110
    return [each.decode() for each in found]


class Journal:
    def __init__(self, beside: Path) -> None:
        self._erased = [beside.with_name(f"{beside.stem}.erased")]
        self._posted = beside.with_name(f"{beside.stem}.posted")

    def also_in(self, folder: Path) -> None:
        """Where there are backups, which may outlive this disk."""
        self._erased.append(folder / self._erased[0].name)

    async def note_erased(self, receipt: str) -> None:
        # A folder that is not there yet has no backup to undo it.
        for file in (each for each in self._erased if os.path.isdir(each.parent)):  # noqa: PTH112
            await asyncio.to_thread(_write, file, "a", f"{receipt}\n", sync=True)

    async def note_posted(self, now: int) -> None:
        await asyncio.to_thread(_write, self._posted, "w", f"{now}\n", sync=False)

    def receipts(self) -> set[str]:
        pattern = rb"[0-9a-f]{32}:[0-9a-f]{32}:[0-9a-f]{8}"
        return {receipt for file in self._erased for receipt in _read(file, pattern)}

    def posted_until(self) -> int:
        """When the bot last delivered an announcement."""
        return max(map(int, _read(self._posted, rb"([0-9]{1,12})\n")), default=0)
