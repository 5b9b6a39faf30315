"""What a daily came to."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.rules import Rules

# A kind of announcement.
DAILY_SHARE = "daily-share"


class DailyResult(NamedTuple):
    day: int
    # The game's tally.
    score: int
    moves: int
    # In the server that it is seen from, if it is ranked there.
    place: int | None
    streak: int
    # Until the day is over, the place can change.
    is_final: bool
    # None for a day under the classic rules.
    par: int | None


@dataclass(frozen=True)
class Share:
    """What others may see of a daily, which they may not have played yet."""

    result: DailyResult
    rules: Rules
    # How many cells each move left empty.
    empty_cells: list[int]
    is_finished: bool
