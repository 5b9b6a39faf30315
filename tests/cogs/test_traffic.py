import asyncio
import gc

from bot.common.clock import Clock
from cogs._kit import traffic


async def test_a_rush_that_never_ends_pauses_the_collector_only_for_a_while(monkeypatch):
    monkeypatch.setattr(traffic, "DEADLINE", 0.01)
    way = traffic.Traffic(Clock())
    for _ in range(2000):
        way.arrive()
    assert way.is_rush and not gc.isenabled()
    await asyncio.sleep(0.05)
    way.arrive()
    assert way.is_rush and gc.isenabled()
