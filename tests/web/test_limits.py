"""What the port serves, and what it refuses."""

import asyncio
import json
import re
import time
from contextlib import AsyncExitStack, closing, suppress

import aiohttp
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.common.allowance import Allowance, Rate
from bot.web import limits
from tests.rig.player import crowd
from tests.rig.web import connected, link_of, page_at, web_on

WORDS = ["type", "seen", "size", "direction", "number", "route", "action", "value", "page"]
WORDS += ["key", "link", "claimant", "code", "instance", "failure"]
KINDS = ["move", "undo", "restart", "ping", "hello", "open", "act"]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(WORDS), inner),
    max_leaves=4,
)
LIKELY = ["left", 3, 9, 4.0, 2**64, "9" * 19 + ".1." + "0" * 32, "9" * 19, "duels/" + "9" * 19]
LIKELY += ["rankings/x/y", "server", "theme", "language", "share", "rematch", "accept", "sign-out"]
FIELDS = VALUES | st.sampled_from(LIKELY)
SHAPED = st.fixed_dictionaries(
    {"type": st.sampled_from(KINDS)}, optional=dict.fromkeys(WORDS[1:], FIELDS)
)
MESSAGES = st.one_of(
    SHAPED.map(json.dumps),
    VALUES.map(json.dumps),
    st.text(max_size=50),
    st.binary(max_size=50),
    st.sampled_from(["[" * 1000, "9" * 1000, '{"type": "open", "route": "\\ud800"}']),
).filter(lambda message: len(message) <= 1000)


@pytest.fixture
async def bot(new_bot):
    """With no relay in the way."""
    return await new_bot(**web_on()).start()


async def test_the_page_is_small_and_strict_and_all_its_own(link):
    site = link.partition("#")[0]
    async with aiohttp.ClientSession(raise_for_status=True) as http:
        page = await http.get(site)
        policy = page.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
        assert not re.search(r"unsafe|\*|:", policy) and not page.cookies
        names = set(re.findall(r'(?:href|src)="(.*?)"', await page.text()))
        names -= {name for name in names if name.startswith("#")}
        files = [await http.get(site + name) for name in names]
        assert all("immutable" in file.headers["Cache-Control"] for file in files)
        assert sum(file.content_length for file in [page, *files]) < 100_000
        for name in ("x/protocol.d.ts", "x/..%2Ffiles.py", ".env"):
            assert (await http.get(site + name, raise_for_status=False)).status == 404


async def test_any_message_gets_an_answer_or_a_refusal(link):
    loop = asyncio.get_running_loop()

    async def reply_to(page, message, *kinds):
        socket = page.socket
        await (socket.send_bytes if isinstance(message, bytes) else socket.send_str)(message)
        reply = await page.hear(*kinds)
        assert "went wrong" not in json.dumps(reply)

    async def try_both_ways(message):
        if isinstance(message, str):
            async with connected(link) as stranger:
                await reply_to(stranger, message, "goodbye")
        async with page_at(link) as page:
            await reply_to(page, message, "answer", "notice", "screen", "pong")
            await page.open("game")
            assert not (await page.move())["dropped"]

    @settings(max_examples=150)
    @given(MESSAGES)
    def check(message):
        asyncio.run_coroutine_threadsafe(try_both_ways(message), loop).result()

    await asyncio.to_thread(check)


async def test_a_message_that_is_too_large_closes_the_connection(link):
    async with page_at(link) as page:
        await page.socket.send_str(" " * limits.MESSAGE_SIZE)
        await page.hear("notice")
        await page.socket.send_str(" " * (limits.MESSAGE_SIZE + 1))
        async for _ in page.socket:
            pass
        assert page.socket.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


async def test_moves_past_the_limit_wait_and_none_is_dropped(player):
    await player.open(size=8)
    async with page_at(await link_of(player)) as page:
        count, began = int(limits.MESSAGES.at_once + limits.MESSAGES.a_second), time.monotonic()
        await page.send("move", direction="left", seen=page.view["stamp"])
        for direction in ["down", "right", "up", "left"] * (count // 4):
            await page.send("move", direction=direction)
        assert not any([(await page.hear("answer"))["dropped"] for _ in range(count + 1)])
        # It can only be later on a slow machine.
        assert time.monotonic() - began >= 1
        assert (await player.open()).screen.board == page.board


async def test_a_stranger_who_begins_with_any_other_frame_is_cut_off(link):
    async def begin_with(send):
        async with connected(link) as stranger:
            await getattr(stranger.socket, send)(b"")
            assert (await stranger.socket.receive()).type is not aiohttp.WSMsgType.TEXT
            assert stranger.socket.closed

    await asyncio.gather(*map(begin_with, ("ping", "pong", "send_bytes")))


def test_those_who_overdraw_an_allowance_wait_in_order_but_not_for_ever():
    allowance = Allowance(Rate(1, 2))
    waits = [round(allowance.borrow()) for _ in range(9)]
    assert waits == [0, 0, 1, 2, 3, 4, 5, 5, 5] and not allowance.take()


async def test_a_rush_for_files_is_slowed_and_nobody_is_refused(link):
    async with aiohttp.ClientSession(raise_for_status=True) as http:

        async def fetch():
            for _ in range(int(limits.REQUESTS.at_once) // 4):
                await (await http.get(link)).read()

        await asyncio.gather(*(fetch() for _ in range(8)))
    async with page_at(link) as page:
        assert not (await page.move())["dropped"]


async def test_one_page_too_many_stops_the_players_oldest(link):
    async with AsyncExitStack() as stack:
        pages = [
            await stack.enter_async_context(page_at(link)) for _ in range(limits.PAGES_EACH + 1)
        ]
        goodbye = await pages[0].hear("goodbye")
        assert "too many" in goodbye["text"] and goodbye["retry"] == "ask"
        assert not (await pages[1].move())["dropped"]


async def test_a_full_board_says_so(discord, bot):
    *players, late = await crowd(discord, limits.MOST_PAGES // limits.PAGES_EACH + 1)

    async def answer_heartbeats(page):
        async for _ in page.socket:
            pass

    async with AsyncExitStack() as stack:
        for player in players:
            link = await link_of(player)
            for _ in range(limits.PAGES_EACH):
                page = await stack.enter_async_context(page_at(link))
                listening = asyncio.create_task(answer_heartbeats(page))
                stack.callback(listening.cancel)
        async with page_at(await link_of(late)) as refused:
            assert "full" in refused.greeting["text"]
        listening.cancel()
        await asyncio.wait([listening])
        assert not (await page.move())["dropped"]
        async with page_at(link) as sixth:
            assert not (await sixth.move())["dropped"]


async def test_idle_connections_keep_no_player_out(bot, player, link):
    async with page_at(link) as before, AsyncExitStack() as stack:
        idle = []
        for _ in range(limits.MOST_CONNECTIONS + 20):
            reader, writer = await asyncio.open_connection("127.0.0.1", bot.settings["WEB_PORT"])
            stack.callback(writer.close)
            idle.append(reader)
            await asyncio.sleep(1 / limits.CALLS.a_second)
        with suppress(ConnectionResetError):
            assert await asyncio.wait_for(idle[0].read(), 60) == b""
        assert not (await before.move())["dropped"]
        async with page_at(link) as after:
            assert after.board == before.board


async def test_callers_past_the_rate_wait_their_turn(bot):
    async def call():
        reader, writer = await asyncio.open_connection("127.0.0.1", bot.settings["WEB_PORT"])
        with closing(writer):
            writer.write(b"GET / HTTP/1.0\r\n\r\n")
            return await reader.readline()

    calls = (call() for _ in range(int(limits.CALLS.at_once) + 100))
    assert set(await asyncio.gather(*calls)) == {b"HTTP/1.0 200 OK\r\n"}


@pytest.mark.parametrize(
    "junk",
    [
        b"\x16\x03\x01\x02\x00",
        b"GET /socket HTTP/1.1\r\n\r\n",
        b"GET / HTTP/1.1\r\nHost:\r\n\r\n",
    ],
)
async def test_a_flood_is_cut_off_quietly_and_chat_goes_on(bot, player, junk):
    logged = len(bot.log)
    _, writer = await asyncio.open_connection("127.0.0.1", bot.settings["WEB_PORT"])
    with pytest.raises(ConnectionError):
        async with asyncio.timeout(60):
            while True:
                writer.write(junk * 100)
                await writer.drain()
                await asyncio.sleep(0.001)
    assert (await player.move()).screen.moves == 1
    assert "ERROR" not in bot.log[logged:]
