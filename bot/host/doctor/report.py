"""The lines that `doctor` prints. They hold no secret, so a host can paste them anywhere."""

from collections.abc import Awaitable

from bot.common.errors import HostError


class Caution(Exception):
    """The bot can run like this, or the check could not be made."""


class Report:
    def __init__(self) -> None:
        self.is_healthy = True

    def line(self, verdict: str, name: str, text: object) -> None:
        self.is_healthy &= verdict != "FIX"
        print(f"{verdict:4} {name}: {text}", flush=True)

    async def check(self, name: str, check: Awaitable[str]) -> bool:
        """A check returns what it found, or raises the cause and the fix."""
        try:
            self.line("OK", name, await check)
        except Caution as caution:
            self.line("WARN", name, caution)
        except HostError as problem:
            self.line("FIX", name, problem)
            return False
        return True
