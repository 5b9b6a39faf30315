"""Wiring the bot together, starting it and stopping it."""

import gc
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager

import discord

from bot.common.errors import HostError
from bot.common.retry import retry_forever
from bot.db.address import database_at
from bot.db.database import Database
from bot.discord_private import RetryingClient
from bot.host.backups import backups_of
from bot.host.command_sync import sync_commands
from bot.host.config import Settings
from bot.host.gateway import connected, discord_errors_explained, is_passing
from bot.host.metrics import monitoring
from bot.host.startup import open_database, upkeep_jobs
from bot.host.stopping import until_stopped
from bot.host.translator import Translator
from bot.services import Services
from bot.web.server import serving as web_board
from cogs import EXTENSIONS
from cogs._client import GameClient
from cogs._kit.permissions import INVITED_WITH

log = logging.getLogger(__name__)

# For clicks in flight. With the rest of a stop, it has to fit the limit in bot/host/stopping.py.
STOP_PATIENCE = 7.0
GC_THRESHOLDS = (10_000, 3, 3)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITED_WITH)


class Bot(GameClient, RetryingClient):
    def __init__(self, settings: Settings, database: Database) -> None:
        super().__init__(
            Services(database),
            shard_count=settings.shard_count,
            shard_ids=settings.shard_ids,
            proxy=settings.proxy and settings.proxy.url,
            proxy_auth=settings.proxy and settings.proxy.login,
        )
        self._test_guild_id = settings.test_guild_id
        self.database = database
        self._has_commands = False

    async def load_commands(self) -> None:
        for extension in EXTENSIONS:
            await self.load_extension(extension)
        await self.tree.set_translator(Translator())

    async def setup_hook(self) -> None:
        await self.load_commands()
        assert self.application_id is not None
        log.info("Add the bot to a server: %s", invite_link(self.application_id))
        await retry_forever(self._sync_commands)

    async def _sync_commands(self) -> None:
        assert self.application_id is not None
        with discord_errors_explained():
            try:
                await sync_commands(self, self.database, self._test_guild_id)
                self._has_commands = True
            except discord.HTTPException as error:
                if is_passing(error):
                    raise
                if self._test_guild_id and error.status in (403, 404):
                    raise HostError(
                        "The bot is not in the server that TEST_GUILD_ID names. Correct the id, or "
                        f"add the bot there and start again: {invite_link(self.application_id)}"
                    ) from None
                # Buttons, and any commands that Discord already has, still work.
                log.error("Discord did not take the commands. (%s)", error)

    async def on_ready(self) -> None:
        if self._has_commands:
            log.info("Ready as %s. Type /2048 in Discord to play.", self.user)
        else:
            log.error(
                "Connected as %s, but commands are missing or out of date. Buttons still work. "
                "See docs/setup.md, and start the bot again.",
                self.user,
            )


@asynccontextmanager
async def open_bot(settings: Settings) -> AsyncIterator[Bot]:
    """A bot on an up-to-date database, not yet connected to Discord."""
    async with AsyncExitStack() as stack:
        database = database_at(settings.database_url, create=True)
        backups = backups_of(database, settings.backup_folder)
        await stack.enter_async_context(open_database(database, backups))
        bot = Bot(settings, database)
        stack.push_async_callback(bot.services.coach.close)
        # Before anyone can play, or it would take their new games too.
        await bot.services.privacy.finish_erases()
        for job in upkeep_jobs(database, backups):
            bot.services.scheduler.add(job)
        if settings.metrics_port:
            address = (settings.metrics_host, settings.metrics_port)
            await stack.enter_async_context(monitoring(bot, database, *address))
        await stack.enter_async_context(web_board(settings.web, bot.services, bot))
        yield bot


async def _serve(settings: Settings, token: str) -> None:
    async with (
        open_bot(settings) as bot,
        connected(bot, token) as turned_away,
        bot.services.scheduler.running(),
        bot.live.running(),
    ):
        try:
            await turned_away
        finally:
            await bot.finish_clicks(STOP_PATIENCE)
            # A long review may outlast that. End it, and leave a moment to tell its player.
            await bot.services.coach.close()
            await bot.finish_clicks(1.0)


async def run(settings: Settings, on_signal: Callable[[], None]) -> None:
    token = settings.require_token()
    # discord.py's objects for each click form cycles. Sweeping them every 700 allocations, with all
    # that was imported, costs a little of every click, and far more of a rush's.
    gc.freeze()
    gc.set_threshold(*GC_THRESHOLDS)
    await until_stopped(_serve(settings, token), on_signal)
    log.info("Stopped. Every game is saved.")
