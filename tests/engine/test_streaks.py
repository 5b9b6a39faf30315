from datetime import datetime

import pytest

from bot.common.clock import DAY
from bot.engine.streaks import streaks

HOUR = 3600
START = 20_000 * DAY


def test_a_californian_who_plays_later_the_next_day_keeps_their_streak():
    begun = [
        int(datetime.fromisoformat(time).timestamp())
        for time in ("2026-01-05T15:00-08:00", "2026-01-06T17:00-08:00")
    ]
    assert begun[1] // DAY - begun[0] // DAY == 2
    assert streaks(begun, begun[1]) == (2, 2)


@pytest.mark.parametrize(("gap", "length"), [(1, 2), (48 * HOUR - 1, 2), (48 * HOUR, 1)])
def test_the_next_daily_is_begun_within_48_hours(gap, length):
    assert streaks([START + gap, START], START + gap).current == length
    assert streaks([START], START + gap) == (length - 1, 1)


def test_no_dailies_are_no_streak():
    assert streaks([], START) == (0, 0)
