"""Runs of dailies. They are measured in hours and not in days, so that no time zone is favoured."""

from collections.abc import Iterable
from typing import NamedTuple

STREAK_HOURS = 48
_LONGEST_GAP = STREAK_HOURS * 60 * 60


class Streaks(NamedTuple):
    current: int
    longest: int


def streaks(begun: Iterable[int], now: int) -> Streaks:
    """The runs of dailies that were begun at these Unix times.

    >>> streaks([hour * 3600 for hour in (0, 24, 71, 120, 146)], now=150 * 3600)
    Streaks(current=2, longest=3)
    """
    run = longest = last = 0
    for time in sorted(begun):
        run = run + 1 if time - last < _LONGEST_GAP else 1
        longest, last = max(longest, run), time
    return Streaks(run if now - last < _LONGEST_GAP else 0, longest)
