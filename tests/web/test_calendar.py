"""The calendar on the web."""

import time

import pytest
from playwright.async_api import expect

from bot.common.clock import DAY, HOUR
from bot.engine.rules import Rules
from bot.features.calendar.models import When
from bot.features.races.service import opening_lobby
from bot.services import Services
from tests.process.test_calendar import plan
from tests.rig.arrange import actor
from tests.rig.player import Channel
from tests.rig.process import until
from tests.rig.servers import MANAGE_SERVER, Server, server_routes
from tests.rig.web import link_of
from tests.web.playing import PHONE, misfits, pause, tab


@pytest.fixture
def route_makers():
    return [server_routes]


@pytest.fixture(autouse=True)
def server(discord):
    return Server(discord)


async def test_the_page_says_what_is_coming_and_offers_an_empty_lobby(
    bot, server, saves, open_page
):
    player = await server.member(1, MANAGE_SERVER).open()
    await player.command("setup", channel=Channel(server.news_id))
    now, services = int(time.time()), Services(saves)
    manager = actor(time=now, guild_id=server.id)
    in_three_days = When((now // DAY + 6) % 7, 20, True)
    await services.calendar.plan_event(manager, in_three_days, "<b>Cup", HOUR)
    page = await open_page(await link_of(player), **PHONE, timezone_id="Asia/Tokyo")
    await tab(page, "Event")
    for words in ("Coming up", "🎪 <b>Cup", "5:00 AM", "Lasts 1 hour · Every week"):
        await expect(page.locator("#blocks")).to_contain_text(words)
    # With a length that only the last release's modal offered.
    opening = await (await player.open("event")).press("Start an event")
    await plan(player, opening, 0, "Now", seconds=2 * HOUR)
    await page.reload()
    await expect(page.locator("#about")).to_contain_text("🎪 <b>Cup · in ")
    assert await misfits(page, (360, 640)) == []

    await saves.commit(*opening_lobby(server.id, Rules.TO_256, now + 600, now))
    await until(lambda: any("Racers: 0" in post.screen.text for post in server.posts))
    join = page.get_by_role("button", name="Race to 256 · Join")
    await expect(join).to_be_visible()
    await pause(page)
    await join.tap()
    await expect(page.locator("#race-status")).to_contain_text("Starts in ")
    await until(lambda: any("Racers: 1" in post.screen.text for post in server.posts))
