"""The morning post in 1,000 servers, each with a winner of its own, while people play.

And their calendars, when all of them have chosen one hour.
"""

import asyncio
import tempfile
import time
from bisect import bisect_left
from collections import deque
from pathlib import Path

from benchmarks.clicks import timed_move
from benchmarks.figures import percentile, show
from bot.common.clock import DAY, HOUR, WEEK
from bot.db.database import Statement
from bot.engine.rules import Rules
from bot.features.calendar.models import LOBBY_AHEAD, PingRole, When
from bot.game import guild_store
from bot.services import Services
from tests.rig.arrange import actor, opened
from tests.rig.loopback import loopback_discord
from tests.rig.player import crowd
from tests.rig.process import BotProcess
from tests.rig.rate_limits import RateLimits
from tests.rig.servers import Server, await_morning, server_routes

SERVERS = 1000
PLAYERS = 20
CLICKS_A_SECOND = 3
IDLE_SECONDS = 20


async def _answer_times(players, is_done):
    async def clicking(player):
        times = []
        while not is_done():
            times.append(await timed_move(player))
            await asyncio.sleep(1 / CLICKS_A_SECOND)
        return times

    return [each for times in await asyncio.gather(*map(clicking, players)) for each in times]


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
    times = sorted(each for server in servers for each in server.requests)
    busiest = max(bisect_left(times, each + 1) - index for index, each in enumerate(times))
    show("Posts", len(posts), at_least=count, at_most=count)
    show("From the first post to the last", times[-1] - times[0], "s")
    show("Most requests in any second", busiest, at_most=50)
    show("A replay's mean size", sum(len(p.files["replay.gif"]) for p in posts) / count / 1e3, "kB")
    for when, answers in (("beside the posts", busy), ("afterwards", idle)):
        show(f"Clicks {when}: median answer", percentile(answers, 0.5) * 1000, "ms")
        show(f"Clicks {when}: 99th percentile", percentile(answers, 0.99) * 1000, "ms", under=250)


async def _fill_calendars(database, servers, when, now):
    """Each has an event that ends just as its next one starts, and a game night at that hour."""
    services, hour = Services(database), when.next_after(now)
    for server in servers:
        manager = actor(time=now, guild_id=server.id)
        await database.commit(
            guild_store.create(server.id, "en-US", hour // DAY - 1),
            guild_store.change(server.id, channel_id=server.news_id),
        )
        await services.pings.choose(server.id, PingRole(server.role_id, is_on=True))
        await services.events.start(manager, "Last", hour - now)
        await services.calendar.plan_event(manager, when, "Cup", WEEK)
        await services.calendar.plan_game_night(manager, when, Rules.TO_512)
    await database.commit(Statement("DELETE FROM announcements WHERE due_at <= ?1", (now,)))


async def calendars(count=SERVERS):
    limits, when = RateLimits(), When(weekday=4, hour=20, is_weekly=True)
    hour = when.next_after(int(time.time()) + DAY)

    async def seconds_until(condition):
        began = time.perf_counter()
        while not all(map(condition, servers)):
            await asyncio.sleep(0.2)
            assert time.perf_counter() - began < HOUR / 4
        return time.perf_counter() - began

    with tempfile.TemporaryDirectory() as folder:
        async with loopback_discord(server_routes, middlewares=[limits.enforce]) as discord:
            discord.versions_kept, discord.posted = 1, deque()
            servers = [Server(discord, number) for number in range(count)]
            async with opened(Path(folder, "2048.db")) as database:
                await _fill_calendars(database, servers, when, hour - 2 * HOUR)
            discord.clock_ahead = hour - LOBBY_AHEAD - time.time()
            async with BotProcess(discord, folder):
                lobbies = await seconds_until(lambda server: server.posts)
                for number, server in enumerate(servers, start=1):
                    await server.member(number).click("Join", server.posts[0])
                discord.clock_ahead = hour - time.time()
                await servers[0].member().command("help")
                starts, cards = await asyncio.gather(
                    seconds_until(lambda server: len(server.posts) >= 3),
                    seconds_until(lambda server: "Join" not in server.posts[0].screen.buttons),
                )

    in_order = sum("has begun" in server.posts[-1].screen.text for server in servers)
    posts = sum(len(server.posts) for server in servers)
    show("Posts: a lobby, a result and a start each", posts, at_least=3 * count, at_most=3 * count)
    show("Servers with the start after the result", in_order, at_least=count)
    show("Until the last lobby", lobbies, "s", under=LOBBY_AHEAD)
    show("From the hour until the last start", starts, "s")
    show("From the hour until the last race's card says so", cards, "s")
    show("Most requests in any second", limits.busiest, at_most=50)
    show("Requests over a limit", limits.refused, at_most=0)


SPEED = {"posts": mornings, "calendar": calendars}
