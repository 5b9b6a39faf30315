"""Thousands of players who click in one instant."""

import asyncio
from time import perf_counter

from benchmarks.clicks import FLOOR
from benchmarks.figures import MB, show
from benchmarks.load import running_bot
from tests.rig.arrange import opened, saved_at, solo
from tests.rig.crowds import stampede
from tests.rig.player import Player, crowd

# A move that takes longer than this, beyond the network's delay, is not yet normal.
NORMAL = 0.25
# The burst is over when nothing of it has happened for this long.
QUIET = 4


async def _watch(discord, bot, bystander, clicks):
    """Wait for the end of a burst. Returns the seconds until all was normal, and peak memory."""
    network = discord.network
    start = abnormal = perf_counter()
    memory = requests = 0
    move = None
    while perf_counter() - abnormal < QUIET:
        if move is None or move.written or perf_counter() - move.sent_at > discord.deadline:
            move = await bystander.send_move()
        await asyncio.sleep(0.2)
        waited = (move.shown_at or perf_counter()) - move.sent_at
        before, requests = requests, sum(click.requests for click in clicks)
        if waited > NORMAL + network.round_trip or requests > before:
            abnormal = perf_counter()
        memory = max(memory, bot.stats.memory_info().rss)
    return abnormal - start, memory


async def _burst(count, round_trip):
    async with running_bot() as (discord, bot):
        players = await crowd(discord, count)
        bystander = await Player(discord, 0).open()
        discord.network.set_round_trip(round_trip)
        log_before = len(bot.log)
        clicks = stampede(discord, players)
        recovery, memory = await _watch(discord, bot, bystander, clicks)
        async with opened(bot.folder / "2048.db") as database:
            played = [(await saved_at(database, solo(each.id))).game.moves for each in players]
        log = bot.log[log_before:]

    failed = [click.callback_type is None for click in clicks]
    # Up to 2,000 must all be answered. Beyond that, the rest must be dropped cleanly.
    none = {"at_most": 0} if count <= 2000 else {}
    show(f"{count:,} at once, {round_trip} s away: not acknowledged in time", sum(failed), **none)
    unshown = sum(not f and not p.screen.moves for f, p in zip(failed, players, strict=True))
    show("  acknowledged, but never shown", unshown, at_most=0)
    unseen = sum(moves > p.screen.moves for moves, p in zip(played, players, strict=True))
    show("  played, but never shown", unseen, at_most=0)
    show("  failed, but played", sum(map(min, failed, played)), at_most=0)
    show("  until all is normal again", recovery, "s", under=15)
    show("  peak memory", memory / MB, "MB", under=250)
    show("  lines in the log", log.count("\n"))
    show('  of them, "database is locked"', log.count("is locked"), at_most=0)


async def _floor(count, round_trip):
    """What the machine and the loopback Discord allow at best."""
    async with running_bot(**FLOOR, ONLY_ACKNOWLEDGE=1) as (discord, _):
        players = await crowd(discord, count)
        discord.network.set_round_trip(round_trip)
        clicks = stampede(discord, players)
        await asyncio.sleep(discord.deadline + 1)
    failed = sum(click.callback_type is None for click in clicks)
    show("  bare discord.py, only acknowledging: not in time", failed)


async def bursts():
    for count in (2000, 5000):
        for round_trip in (0, 0.35):
            await _burst(count, round_trip)
            await _floor(count, round_trip)


SPEED = {"bursts": bursts}
