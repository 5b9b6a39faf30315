"""The web board of a real `2048-bot` process."""

import time

import pytest

from tests.process.conftest import discord, new_bot, path, player  # noqa: F401
from tests.rig.arrange import opened, put_game, solo
from tests.rig.browser import PATIENCE_MS
from tests.rig.oauth import OAuth
from tests.rig.web import link_of, relayed, web_on
from tests.web.playing import DESKTOP, pause, shows


@pytest.fixture
def oauth():
    return OAuth()


@pytest.fixture
def route_makers(oauth):
    return [oauth.routes]


@pytest.fixture
async def relay():
    async with relayed() as relay:
        yield relay


@pytest.fixture
async def bot(new_bot, relay):  # noqa: F811
    """Its links lead through the relay."""
    return await new_bot(**web_on(relay.target, relay.port)).start()


@pytest.fixture
async def link(player):  # noqa: F811
    return await link_of(player)


@pytest.fixture
async def saves(bot, path):  # noqa: F811
    """The bot's database."""
    async with opened(path) as database:
        yield database


@pytest.fixture
def slot(player):  # noqa: F811
    return solo(player.id)


@pytest.fixture
async def open_page(async_browser):
    """Opens pages. None may throw, break its policy or ask another host for anything.

    Their timers stand still until `page.clock.resume()`, or a slow machine would pass for a lost
    connection, and a notice could go unread.
    """
    problems, contexts = [], []

    async def open_page(link, beside=None, **options):
        """In a browser of its own, or in that of another page."""
        if not beside:
            contexts.append(await async_browser.new_context(**(options or DESKTOP)))
            await contexts[-1].clock.pause_at(time.time() + 3600)
        page = await (beside.context if beside else contexts[-1]).new_page()
        page.set_default_timeout(PATIENCE_MS)
        site = link.partition("#")[0]
        page.on("pageerror", problems.append)
        page.on("console", lambda line: "Policy" in line.text and problems.append(line.text))
        page.on("request", lambda asked: asked.url.startswith(site) or problems.append(asked.url))
        await page.goto(link)
        return page

    yield open_page
    for context in contexts:
        await context.close()
    assert problems == []


@pytest.fixture
def at(open_page, link, saves, slot):
    async def at(game, **options):
        await put_game(saves, slot, game)
        page = await open_page(link, **options)
        await shows(page, game)
        await pause(page)
        return page

    return at
