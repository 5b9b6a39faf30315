"""The web board of a real `2048-bot` process."""

import pytest

from tests.process.conftest import discord, new_bot, path, player  # noqa: F401
from tests.rig.arrange import opened, solo
from tests.rig.oauth import OAuth
from tests.rig.web import link_of, relayed, web_on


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
def seat(player):  # noqa: F811
    return solo(player.id)
