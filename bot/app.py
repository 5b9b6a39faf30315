"""Wiring the bot together, starting it and stopping it."""

import asyncio
import gc
import logging
import signal
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

import aiohttp
import discord

from bot.config import WHERE_TO_GET_A_TOKEN, Settings
from bot.errors import HostError
from bot.monitor import monitoring
from bot.services.catalogue import Services
from bot.store import meta
from bot.store.address import database_at
from bot.store.database import Database
from bot.store.schema import migrate, shipped_migrations
from bot.sync import sync_commands
from cogs import EXTENSIONS
from cogs.ui.client import GameClient

log = logging.getLogger(__name__)

# Answers to interactions need no Send Messages. Showing a picture needs these.
PERMISSIONS = discord.Permissions(attach_files=True, embed_links=True)
# Docker kills a container ten seconds after asking it to stop.
STOP_PATIENCE = 7.0
GC_THRESHOLDS = (10_000, 3, 3)
CLOSE_CODES = {
    4004: f"Discord rejected DISCORD_TOKEN. {WHERE_TO_GET_A_TOKEN}",
    4010: "Discord refused this shard. Check SHARD_COUNT and SHARD_IDS.",
    4011: "Discord needs more shards for this many servers. Raise SHARD_COUNT, or leave it empty.",
}


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


class Bot(GameClient):
    def __init__(self, settings: Settings, database: Database) -> None:
        super().__init__(
            Services(database), shard_count=settings.shard_count, shard_ids=settings.shard_ids
        )
        self._test_guild_id = settings.test_guild_id
        self._database = database

    async def setup_hook(self) -> None:
        for extension in EXTENSIONS:
            await self.load_extension(extension)
        assert self.application_id is not None
        log.info("Add the bot to a server: %s", invite_link(self.application_id))
        try:
            await sync_commands(self, self._database, self._test_guild_id)
        except discord.HTTPException as error:
            if self._test_guild_id and error.status in (403, 404):
                raise HostError(
                    "The bot is not in the server that TEST_GUILD_ID names. Correct the id, or add "
                    f"the bot there and start again: {invite_link(self.application_id)}"
                ) from None
            # The commands that Discord already has still work.
            log.error("Discord did not take the commands; the next start tries again. (%s)", error)

    async def on_ready(self) -> None:
        log.info("Ready as %s. Type /2048 in Discord to play.", self.user)


@asynccontextmanager
async def open_bot(settings: Settings) -> AsyncIterator[Bot]:
    """A bot on an up-to-date database, not yet connected to Discord."""
    async with AsyncExitStack() as stack:
        database = database_at(settings.database_url, create=True)
        stack.push_async_callback(database.aclose)
        if await migrate(database, shipped_migrations(database)):
            log.info("Brought the database's tables up to date.")
        await database.commit(meta.touch())
        log.info("Games are saved in %s", database.name)
        bot = Bot(settings, database)
        stack.push_async_callback(bot.services.coach.close)
        if settings.metrics_port:
            address = (settings.metrics_host, settings.metrics_port)
            await stack.enter_async_context(monitoring(bot, database, *address))
        yield bot


@contextmanager
def discord_errors_explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise HostError(CLOSE_CODES[4004]) from None
    except discord.ConnectionClosed as closed:
        unknown = f"Discord closed the connection with code {closed.code}. Start the bot again."
        raise HostError(CLOSE_CODES.get(closed.code, unknown)) from None
    except (aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound, OSError) as error:
        raise HostError(
            f"Discord cannot be reached. Check the internet connection and try again. ({error})"
        ) from None


def stop_signal() -> asyncio.Event:
    """An event that SIGTERM or Ctrl-C sets."""
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        # Not loop.add_signal_handler, which Windows lacks.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def run(settings: Settings) -> None:
    token = settings.require_token()
    stop = stop_signal()
    # discord.py's objects for each click form cycles. Sweeping them every 700 allocations, with all
    # that was imported, costs a tenth of the click.
    gc.freeze()
    gc.set_threshold(*GC_THRESHOLDS)
    async with open_bot(settings) as bot, bot, bot.services.scheduler.running():
        serving = asyncio.create_task(bot.start(token))
        serving.add_done_callback(lambda _: stop.set())
        await stop.wait()
        if serving.done():
            with discord_errors_explained():
                serving.result()
        await bot.finish_clicks(STOP_PATIENCE)
        # A long review may outlast that. End it, and leave a moment to tell its player.
        await bot.services.coach.close()
        await bot.finish_clicks(1.0)
        serving.cancel()
        await asyncio.wait([serving])
    log.info("Stopped. Every game is saved.")
