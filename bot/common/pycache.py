"""Keeping what is slow to make from a shipped file, as Python keeps bytecode."""

from collections.abc import Callable
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path

from bot.version import VERSION

_Made = bytes | bytearray


def made_once(source: Path, make: Callable[[Path], _Made]) -> _Made:
    """Where `__pycache__` cannot be written, it is made each time."""
    kept = source.parent / "__pycache__" / f"{source.stem}.compiled"
    with source.open("rb") as original:
        of_source = file_digest(original, "sha256")

    def checksum(made: _Made) -> bytes:
        # Of both, so that neither an edit nor a half-written file goes unnoticed.
        both = of_source.copy()
        both.update(VERSION.encode())
        both.update(made)
        return both.digest()

    made: _Made
    # Unbuffered, or a large one would be in memory twice.
    with suppress(OSError), kept.open("rb", buffering=0) as file:
        expected, made = file.read(of_source.digest_size), file.readall()
        if checksum(made) == expected:
            return made
        del made
    made = make(source)
    with suppress(OSError):
        kept.parent.mkdir(exist_ok=True)
        with kept.open("wb") as output:
            output.writelines([checksum(made), made])
    return made
