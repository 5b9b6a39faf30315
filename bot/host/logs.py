"""The log: no secret in it, and no flood of one line."""

import logging
import time

_QUIET_SECONDS = 300.0


class _Repeats(logging.Filter):
    """Thousands of clicks can fail for one cause, and one line says it."""

    def __init__(self) -> None:
        super().__init__()
        # Oldest first.
        self._logged_at: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        now, logged_at = time.monotonic(), self._logged_at
        while logged_at and now - logged_at[oldest := next(iter(logged_at))] >= _QUIET_SECONDS:
            del logged_at[oldest]
        line = f"{record.getMessage()} {record.exc_info and record.exc_info[1]!r}"
        is_new = line not in logged_at
        logged_at.setdefault(line, now)
        return is_new


def _in_one_line(record: logging.LogRecord) -> bool:
    """A dropped connection is no fault of the program's, so its traceback tells a host nothing."""
    if record.exc_info:
        # Not its repr, which has the request's headers, and so a proxy's password.
        error = record.exc_info[1]
        record.msg, record.args = "%s (%s: %s)", (record.getMessage(), type(error).__name__, error)
        record.exc_info = None
    # The bot itself tells of a first connection that fails, and only once.
    return record.funcName != "launch_shard"


def start_logging(level: str) -> None:
    output = logging.StreamHandler()
    output.addFilter(_Repeats())
    # Libraries never get below WARNING: at DEBUG they print tokens, and queries with their seeds.
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(message)s",
        level=max(logging.WARNING, logging.getLevelNamesMapping()[level]),
        handlers=[output],
    )
    for name in ("bot", "cogs"):
        logging.getLogger(name).setLevel(level)
    logging.getLogger("discord.shard").addFilter(_in_one_line)
