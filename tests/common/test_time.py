import time

import pytest
from discord.utils import snowflake_time

from bot.common import ids
from bot.common.clock import Clock
from tests.rig.arrange import NOON


def test_ids_grow_with_time_and_sort_among_discords(monkeypatch):
    monkeypatch.setattr(ids, "_last", 0)
    made = [ids.new_id(at) for at in [NOON] * 1000 + [NOON + 1, NOON - 300, NOON + 2]]
    assert made == sorted(set(made))
    assert snowflake_time(made[-1]).timestamp() == NOON + 2


def test_processes_draw_different_ids_in_one_instant(monkeypatch):
    def first_of_a_process():
        monkeypatch.setattr(ids, "_last", 0)
        return ids.new_id(NOON)

    assert len({first_of_a_process() for _ in range(20)}) > 15


@pytest.mark.parametrize(
    ("later_by", "moves_by"),
    [(0.5, 0), (2.9, 0), (-0.5, 0.5), (300, -300), (-300, 300)],
    ids=["delayed", "nearly too late", "quicker", "clock set back", "clock set forward"],
)
def test_the_clock_follows_the_least_delayed_reading(monkeypatch, later_by, moves_by):
    monkeypatch.setattr(time, "monotonic", lambda: 1000.0)
    clock = Clock()
    clock.learn(NOON, 1000.0)
    clock.learn(NOON - later_by, 1000.0)
    assert clock.now() == pytest.approx(NOON + moves_by, abs=0.001)
