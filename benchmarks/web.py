"""The web board: how it feels in Chromium, what it costs the bot, and what a flood does to chat."""

import asyncio
import itertools
import random
import sys
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from statistics import median
from time import perf_counter

import aiohttp

from benchmarks.clicks import click_cost, play, timed_move
from benchmarks.figures import MB, cpu_seconds, percentile, show
from tests.rig.arrange import fill_scores, opened
from tests.rig.browser import async_chromium
from tests.rig.loopback import loopback_discord
from tests.rig.player import SERVER_ID, Player, crowd
from tests.rig.process import BotProcess
from tests.rig.web import link_of, page_at, relayed, web_on

ROUND_TRIP = 0.15
SLIDE = 0.1
KEYS = ("ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp")
# When each key went down, when the frame after each slide's start was drawn, and when each answer
# was on the screen.
WATCH = """
const times = (window.times = { keys: [], slides: [], answers: [], dropped: 0 });
const afterFrame = (note) => requestAnimationFrame(() => setTimeout(() => note(performance.now())));
addEventListener("keydown", (event) => times.keys.push(event.timeStamp), true);
const animate = Element.prototype.animate;
Element.prototype.animate = function (...given) {
    const key = times.keys.length - 1;
    if (this.className === "tile") afterFrame((now) => (times.slides[key] ??= now));
    return animate.apply(this, given);
};
window.WebSocket = class extends WebSocket {
    constructor(address) {
        super(address);
        this.addEventListener("message", ({ data }) => {
            const { type, dropped } = JSON.parse(data);
            if (type === "answer") afterFrame((now) => times.answers.push(now));
            if (dropped) times.dropped++;
        });
    }
};
"""
# Playwright's own waits look ever less often.
UNTIL_FILLED = """async (id) => {
    while (!document.getElementById(id).innerText) await new Promise((go) => setTimeout(go));
}"""


@asynccontextmanager
async def _running(settings):
    with tempfile.TemporaryDirectory() as folder:
        async with loopback_discord() as discord, BotProcess(discord, folder, **settings) as bot:
            discord.versions_kept = 1
            yield discord, bot


async def type_keys(page, count, interval, keys=KEYS):
    await page.evaluate("times.keys = []; times.slides = []; times.answers = []")
    session = await page.context.new_cdp_session(page)
    start, sent = perf_counter(), []
    for number, key in zip(range(count), itertools.cycle(keys)):
        await asyncio.sleep(start + number * interval - perf_counter())
        event = {"type": "rawKeyDown", "key": key, "code": key}
        sent.append(asyncio.create_task(session.send("Input.dispatchKeyEvent", event)))
    await asyncio.gather(*sent)
    await asyncio.sleep(2)
    return await page.evaluate("times")


@asynccontextmanager
async def in_chromium(**options):
    """A player, their page, and the slow way between that and the bot."""
    async with (
        relayed(ROUND_TRIP) as relay,
        _running(web_on(relay.target, relay.port) | options) as (discord, _),
        async_chromium() as browser,
    ):
        player = await Player(discord).open()
        page = await browser.new_page(viewport={"width": 360, "height": 640})
        await page.add_init_script(WATCH)
        link, start = await link_of(player), perf_counter()
        await page.goto(link)
        await page.wait_for_selector(".tile")
        show("First load: to the board, with 150 ms of delay", perf_counter() - start, "s")
        await page.wait_for_load_state("networkidle")
        yield player, page, relay


async def feel():
    async with in_chromium() as (player, page, relay):
        show("First load: bytes, with the font", relay.bytes_to_browser / 1000, "kB", under=100)

        times = await type_keys(page, 50, 0.4)
        waits = [at - key for key, at in zip(times["keys"], times["slides"], strict=False) if at]
        show("From a key to the slide's first frame: median", median(waits), "ms", under=25)
        show("The same: 95th percentile", percentile(waits, 0.95), "ms", under=25)
        await fast_keys(player, page, most=round((ROUND_TRIP + SLIDE) * 1000))
        await _bookmark(page)


async def _bookmark(page):
    """The tap is made as soon as the tab can take one, and a person's time is not counted."""
    site, waits = page.url.partition("#")[0], []
    for _ in range(5):
        await page.goto("about:blank")
        start = perf_counter()
        await page.goto(site)
        await page.evaluate(UNTIL_FILLED, "moves")
        await page.evaluate("document.querySelector(`[href='#daily']`).click()")
        await page.evaluate(UNTIL_FILLED, "left")
        waits.append(perf_counter() - start)
    show("From the bookmark to a playable daily: median", median(waits), "s", under=1)


async def fast_keys(player, page, most):
    # The smallest board that outlasts a minute of these keys.
    await player.open(size=6)
    if "Start over" in player.screen.buttons:
        await player.click("Start over")
    await page.wait_for_selector(".cell:nth-child(36)")
    times = await type_keys(page, 15 * 60, 1 / 15)
    lost = 15 * 60 - len(times["answers"]) + times["dropped"]
    show("15 keys a second for a minute: lost", lost, at_most=0)
    behind = [at - key for key, at in zip(times["keys"], times["answers"], strict=False)]
    show("The same: from a key to its new tile, median", median(behind), "ms")
    show("The same: longest", max(behind), "ms", at_most=most)


async def _pages(stack, players):
    return [await stack.enter_async_context(page_at(await link_of(one))) for one in players]


async def paced(action, a_second, seconds):
    """How long each took from when it was due, so a stall counts against all it delays."""
    start, waits = perf_counter() + random.random() / a_second, []
    for number in range(round(a_second * seconds)):
        due = start + number / a_second
        await asyncio.sleep(due - perf_counter())
        await action()
        waits.append(perf_counter() - due)
    return waits


async def _confirmed(page):
    assert not (await page.move())["dropped"]


async def _moving(pages, a_second, seconds):
    runs = (paced(lambda page=page: _confirmed(page), a_second, seconds) for page in pages)
    return list(itertools.chain(*await asyncio.gather(*runs)))


async def clicking(players, seconds):
    """Two clicks a second each. Returns the answer times."""
    times = []

    async def click(player):
        times.append(await timed_move(player))

    await asyncio.gather(*(paced(lambda one=one: click(one), 2, seconds) for one in players))
    return times


async def cost():
    async with _running(web_on()) as (discord, bot), AsyncExitStack() as stack:
        chat = await crowd(discord, 100)
        pages = await _pages(stack, await crowd(discord, 100, first=101))
        await play(chat, 1000)

        async def burst(page):
            for _ in range(20):
                await _confirmed(page)

        on_the_web = in_chat = 0.0
        for _ in range(4):
            before = cpu_seconds(bot.stats)
            await asyncio.gather(*map(burst, pages))
            on_the_web += (cpu_seconds(bot.stats) - before) / 2000
            in_chat += await click_cost(bot, chat, 2000)
        show("100 playing: CPU per web move", on_the_web / 4 * 1000, "ms")
        show("100 playing: CPU per chat click", in_chat / 4 * 1000, "ms")
        show("A web move against a chat click", on_the_web / in_chat, "x", under=0.33)

        waits, clicks = await asyncio.gather(_moving(pages, 5, 20), clicking(chat[:50], 20))
        slow = percentile(waits, 0.95) * 1000
        show("100 at 5 moves a second, 50 in chat: 95th percentile", slow, "ms", at_most=100)
        show("The same: slowest chat click", max(clicks), "s", at_most=3)
        show("The same: memory", bot.stats.memory_info().rss / MB, "MB", under=150)


async def crowded():
    async with _running(web_on()) as (discord, bot), AsyncExitStack() as stack:
        reader, *players = await crowd(discord, 401)
        pages = await _pages(stack, players)
        await _moving(pages, 1, 8)
        before, start = cpu_seconds(bot.stats), perf_counter()
        waits = await _moving(pages, 5, 10)
        served = 100 * min(10 / (perf_counter() - start - 0.2), 1)
        show("400 pages at 5 moves a second: served", served, "%", at_least=99)
        show("The same: 95th percentile", percentile(waits, 0.95) * 1000, "ms", at_most=150)
        show("The same: CPU", (cpu_seconds(bot.stats) - before) / (perf_counter() - start), "cores")

        async with opened(bot.folder / "2048.db") as database:
            await fill_scores(database, SERVER_ID, [(n, 10_000 + n) for n in range(1, 33_001)])
        times = []

        async def rankings():
            times.append((await reader.command("leaderboard")).answer_time)

        await rankings()
        times.clear()
        await asyncio.gather(_moving(pages, 1, 10), paced(rankings, 2, 10))
        show(
            "At a move a second, 33,000 ranked: /leaderboard, slowest",
            max(times) * 1000,
            "ms",
            under=100,
        )


_UPGRADE = (
    b"GET /socket HTTP/1.1\r\nHost: bot\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
_REQUEST = b"GET / HTTP/1.1\r\nHost: bot\r\n\r\n"
# For each: its connections, what they begin with, and what they then send ten times a second.
FLOODS = {
    "requests": (300, b"", _REQUEST * 25),
    "files": (8, b"", _REQUEST * 10),
    "pings": (300, _UPGRADE, b"\x89\x80\0\0\0\0" * 130),
    "an endless message": (300, _UPGRADE + b"\x01\x80\0\0\0\0", b"\0\x80\0\0\0\0" * 130),
}


async def _flood(port, kind):
    count, first, again = FLOODS[kind]

    async def pester():
        while True:
            with suppress(OSError):
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
                with closing(writer):
                    writer.write(first)
                    while not reader.at_eof():
                        with suppress(TimeoutError):
                            async with asyncio.timeout(0.1):
                                while await reader.read(65536):
                                    pass
                        writer.write(again)

    await asyncio.gather(*(pester() for _ in range(count)))


async def _returning(link):
    start = perf_counter()
    async with aiohttp.request("GET", link, raise_for_status=True), page_at(link) as page:
        await _confirmed(page)
    return perf_counter() - start


async def flood():
    settings = web_on()
    async with _running(settings) as (discord, bot), AsyncExitStack() as stack:
        chat = await crowd(discord, 50)
        pages = await _pages(stack, await crowd(discord, 10, first=51))
        link = await link_of(chat.pop())
        for kind in FLOODS:
            # A process of its own, so that it slows the bot and not the measuring.
            command = (sys.executable, "-m", __name__, str(settings["WEB_PORT"]), kind)
            flooder = await asyncio.create_subprocess_exec(*command)
            try:
                await asyncio.sleep(3)
                waits, clicks, way_in = await asyncio.gather(
                    _moving(pages, 5, 8), clicking(chat, 8), _returning(link)
                )
                assert flooder.returncode is None
            finally:
                flooder.kill()
                await flooder.wait()
            show(f"A flood of {kind}: slowest chat click", max(clicks), "s", at_most=3)
            slow = percentile(waits, 0.95) * 1000
            show("The same: a web move, 95th percentile", slow, "ms", under=100)
            show("The same: a returning player gets in after", way_in, "s")
        show("After the floods: memory", bot.stats.memory_info().rss / MB, "MB", under=150)


SPEED = {"web-feel": feel, "web-cost": cost, "web-crowd": crowded, "web-flood": flood}

if __name__ == "__main__":
    asyncio.run(_flood(int(sys.argv[1]), sys.argv[2]))
