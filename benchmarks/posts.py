"""The morning post in 1,000 servers, each with a winner of its own, while people play."""

import asyncio
import tempfile
from bisect import bisect_left
from pathlib import Path

from benchmarks.clicks import timed_move
from benchmarks.figures import percentile, show
from tests.rig.arrange import opened
from tests.rig.loopback import loopback_discord
from tests.rig.player import crowd
from tests.rig.process import BotProcess
from tests.rig.servers import Server, await_morning, server_routes

SERVERS = 1000
PLAYERS = 20
CLICKS_A_SECOND = 3
IDLE_SECONDS = 20


async def _answer_times(players, until):
    async def clicking(player):
        times = []
        while not until():
            times.append(await timed_move(player))
            await asyncio.sleep(1 / CLICKS_A_SECOND)
        return times

    return [time for times in await asyncio.gather(*map(clicking, players)) for time in times]


async def mornings(count=SERVERS):
    with tempfile.TemporaryDirectory() as folder:
        async with loopback_discord(server_routes) as discord:
            discord.versions_kept = 1
            servers = [Server(discord, number) for number in range(count)]
            async with opened(Path(folder, "2048.db")) as database:
                for number, server in enumerate(servers, start=1):
                    await await_morning(database, server, number)
            async with BotProcess(discord, folder):
                players = await crowd(discord, PLAYERS)
                busy = await _answer_times(players, lambda: all(each.posts for each in servers))
                idling = asyncio.create_task(asyncio.sleep(IDLE_SECONDS))
                idle = await _answer_times(players, idling.done)

    posts = [post for server in servers for post in server.posts]
    times = sorted(time for server in servers for time in server.requests)
    busiest = max(bisect_left(times, time + 1) - index for index, time in enumerate(times))
    show("Posts", len(posts), at_least=count, at_most=count)
    show("From the first post to the last", times[-1] - times[0], "s")
    show("Most requests in any second", busiest, at_most=50)
    show("A replay's mean size", sum(len(p.files["replay.gif"]) for p in posts) / count / 1e3, "kB")
    for when, answers in (("beside the posts", busy), ("afterwards", idle)):
        show(f"Clicks {when}: median answer", percentile(answers, 0.5) * 1000, "ms")
        show(f"Clicks {when}: 99th percentile", percentile(answers, 0.99) * 1000, "ms", under=250)


SPEED = {"posts": mornings}
