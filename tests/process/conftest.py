"""`2048-bot` as its own process, over real sockets."""

import asyncio
import os
import signal
import time

import pytest

from bot.common.clock import DAY
from tests.rig.loopback import TOKEN, loopback_discord
from tests.rig.player import Player
from tests.rig.postgres import PASSWORD
from tests.rig.process import BotProcess

# No test needs the machine's certificates, and reading them is a tenth of a start.
DEFAULTS = {"LOG_LEVEL": "DEBUG", "SSL_CERT_FILE": os.devnull}
# In seconds, of those that mind the date.
LONGEST_TEST = 90


@pytest.fixture
def route_makers():
    """A test module overrides this to give the loopback Discord further routes."""
    return []


@pytest.fixture
async def discord(route_makers):
    # The daily, the morning post and the backup all change at midnight, so no test runs across it.
    while DAY - time.time() % DAY < LONGEST_TEST:
        await asyncio.sleep(1)
    async with loopback_discord(*route_makers) as discord:
        yield discord
    assert discord.past_limits == []


@pytest.fixture
async def new_bot(discord, tmp_path):
    """Makes processes. None may log a traceback or a secret, even at its most talkative."""
    made = []

    def new_bot(**settings):
        made.append(BotProcess(discord, tmp_path, **DEFAULTS | settings))
        return made[-1]

    yield new_bot
    for bot in made:
        await bot.stop(signal.SIGKILL)
    for bot in made:
        for forbidden in ("Traceback", TOKEN, "interaction-token", PASSWORD):
            assert forbidden not in bot.log, bot.log


@pytest.fixture
async def bot(new_bot):
    return await new_bot().start()


@pytest.fixture
async def player(discord, bot):
    return await Player(discord).open()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "2048.db"
