"""CPU per click of the whole process: the floor, the bot on SQLite, and the bot on PostgreSQL."""

import asyncio
import math
import tempfile
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path

import psutil

from benchmarks.figures import cpu_seconds, show
from tests.rig.loopback import loopback_discord
from tests.rig.player import acknowledged, crowd, shown
from tests.rig.postgres import find_binaries, postgres_server
from tests.rig.process import BotProcess

FLOOR = {"program": "benchmarks.floor", "PYTHONPATH": Path(__file__).parent.parent}
CROWDS = (500, 50, 1)
ROUNDS = 6
CLICKS_A_ROUND = 1000


async def timed_move(player):
    """Returns the answer time. For a click that failed it is infinite, and the player goes on."""
    click = await player.send_move()
    try:
        await asyncio.wait_for(acknowledged(click), 2 * player.discord.deadline)
    except TimeoutError:
        return math.inf
    return (await shown(click)).answer_time


async def play(players, clicks):
    """Everyone clicks as fast as they are answered. Returns the answer times."""

    async def clicking(player):
        return [await timed_move(player) for _ in range(clicks // len(players))]

    return [time for times in await asyncio.gather(*map(clicking, players)) for time in times]


async def click_cost(bot, players, clicks):
    """The bot's CPU seconds for each click that it answered."""
    before = cpu_seconds(bot.stats)
    answered = sum(map(math.isfinite, await play(players, clicks)))
    return (cpu_seconds(bot.stats) - before) / answered


def _server_cpu(server):
    postmaster = psutil.Process(server.pid)
    return sum(map(cpu_seconds, [postmaster, *postmaster.children()]))


async def cpu_per_click():
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        kinds = {"floor": FLOOR, "SQLite": {}}
        server = find_binaries() and stack.enter_context(postgres_server(find_binaries()))
        if server:
            kinds["PostgreSQL"] = {"DATABASE_URL": server.new_database()}
        rivals = {}
        for kind, options in kinds.items():
            discord = await stack.enter_async_context(loopback_discord())
            discord.versions_kept = 1
            bot = await stack.enter_async_context(BotProcess(discord, folder, **options))
            rivals[kind] = bot, await crowd(discord, max(CROWDS))
            await play(rivals[kind][1], 2 * CLICKS_A_ROUND)

        for at_once in CROWDS:
            spent = Counter()
            server_before = server and _server_cpu(server)
            for _ in range(ROUNDS):
                for kind, (bot, players) in rivals.items():
                    spent[kind] += await click_cost(bot, players[:at_once], CLICKS_A_ROUND)
            to_ms = 1000 / ROUNDS
            for kind, seconds in spent.items():
                show(f"{at_once} playing: CPU per click, {kind}", seconds * to_ms, "ms")
            ratio, most = spent["SQLite"] / spent["floor"], 2.7 if at_once == 1 else 1.9
            show(f"{at_once} playing: SQLite against the floor", ratio, "x", at_most=most)
            if server:
                ratio = spent["PostgreSQL"] / spent["SQLite"]
                show(f"{at_once} playing: PostgreSQL against SQLite", ratio, "x", at_most=1.3)
                own = (_server_cpu(server) - server_before) / CLICKS_A_ROUND * to_ms
                show(f"{at_once} playing: the PostgreSQL server's own CPU per click", own, "ms")


SPEED = {"clicks": cpu_per_click}
