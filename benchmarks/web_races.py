"""A full race on the web, with its watchers, while others play in chat."""

import asyncio
import json
import socket
import tempfile
from contextlib import AsyncExitStack
from time import perf_counter

from benchmarks.figures import MB, cpu_seconds, percentile, show
from benchmarks.web import ROUND_TRIP, clicking, paced
from tests.rig.loopback import loopback_discord
from tests.rig.player import Player, crowd
from tests.rig.postgres import find_binaries, postgres_server
from tests.rig.process import BotProcess
from tests.rig.web import link_of, page_at, watch_link, watching, web_on

RACERS, WATCHERS, SECONDS = 25, 100, 15


async def _watch(page, seen):
    """Notes when each racer was first seen with each board."""
    async for frame in page.socket:
        if seen is not None:
            for player in json.loads(frame.data).get("players", ()):
                seen.setdefault((player["name"], bytes(player["ranks"] or ())), perf_counter())


async def _race(page, name, opened, sent):
    while not page.view:
        await page.hear("screen")
    opened.append(perf_counter())

    async def move():
        began = perf_counter()
        await page.move()
        sent.append((name, bytes(page.view["ranks"]), began))

    await paced(move, 6, SECONDS)


async def _measure(stack, discord, bots, most):
    sites = [bot.settings["PUBLIC_URL"] for bot in bots]

    def spread(link, number):
        return f"{sites[number % len(sites)]}/#{link.partition('#')[2]}"

    chat, racers = await crowd(discord, 10, first=100), [Player(discord, n) for n in range(RACERS)]
    card = (await racers[0].command("race", goal="to-2048")).message
    links = [await link_of(one, (await one.click("Join", card)).message) for one in racers]
    pages = [
        await stack.enter_async_context(page_at(spread(*each[::-1]))) for each in enumerate(links)
    ]
    link, seen, opened, sent = await watch_link(racers[0], card), [], [], []
    for number in range(WATCHERS):
        page = await stack.enter_async_context(watching(spread(link, number)))
        # Only the last few are timed, or reading them all would slow the measuring.
        seen += [{}] * (is_timed := number >= WATCHERS - 4)
        task = asyncio.create_task(_watch(page, seen[-1] if is_timed else None))
        stack.callback(task.cancel)
    stalled = await stack.enter_async_context(watching(spread(link, 0)))
    stalled.socket.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    await racers[0].click("Start", card)
    playing = asyncio.gather(
        *(_race(page, one.name, opened, sent) for page, one in zip(pages, racers, strict=True))
    )
    while not opened:
        await asyncio.sleep(0.01)
    before, start = sum(cpu_seconds(bot.stats) for bot in bots), perf_counter()
    _, clicks = await asyncio.gather(playing, clicking(chat, SECONDS))
    cores = (sum(cpu_seconds(bot.stats) for bot in bots) - before) / (perf_counter() - start)
    await asyncio.sleep(1)
    # Of the boards that watchers are shown. The delay, there and back, is added and not made.
    delays = [
        at - began + ROUND_TRIP
        for times in seen
        for name, ranks, began in sent
        if (at := times.get((name, ranks), 0)) > began
    ]
    show(
        "From a move to other screens: 95th percentile",
        percentile(delays, 0.95) * 1000,
        "ms",
        at_most=most,
    )
    show(
        "From the first board to open to the last",
        (max(opened) - min(opened)) * 1000,
        "ms",
        at_most=100,
    )
    show("Slowest chat click", max(clicks), "s", at_most=3)
    show("CPU", cores, "cores", **({"under": 0.5} if len(bots) == 1 else {}))
    show("Memory", max(bot.stats.memory_info().rss for bot in bots) / MB, "MB", under=170)
    while pages[0].around["watchers"] != f"Watching: {WATCHERS}":
        await pages[0].hear("around")
    show("The watcher who stopped reading is dropped within", perf_counter() - start, "s")


async def _run(settings, most):
    async with loopback_discord() as discord, AsyncExitStack() as stack:
        folders = [stack.enter_context(tempfile.TemporaryDirectory()) for _ in settings]
        bots = [
            BotProcess(discord, folder, **web_on(), **own)
            for folder, own in zip(folders, settings, strict=True)
        ]
        for bot in bots:
            stack.push_async_callback(bot.stop)
        await asyncio.gather(*(bot.start(shards=len(bots)) for bot in bots))
        await _measure(stack, discord, bots, most)


async def one_process():
    await _run([{}], most=400)


async def two_processes():
    with postgres_server(find_binaries()) as server:
        shared = {"DATABASE_URL": server.new_database(), "SHARD_COUNT": 2}
        await _run([shared | {"SHARD_IDS": shard} for shard in range(2)], most=800)


SPEED = {"web-race": one_process, "web-race-postgres": two_processes}
