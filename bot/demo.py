"""`2048-bot demo`: the real bot in simcord's browser preview, with no token and no Discord."""

import asyncio
import tempfile
from datetime import UTC, datetime
from pathlib import Path

import discord

from bot.app import open_bot, stop_signal
from bot.config import Settings
from bot.errors import HostError

PLAYERS = ("Ada", "Ben")
MANAGER = discord.Permissions(manage_guild=True)
# A review of a long game takes longer than simcord waits by default.
SETTLE_WAIT = 60.0


async def run_demo(port: int | None) -> None:
    try:
        import simcord
    except ImportError:
        raise HostError('The demo needs an extra. Install it with: pip install ".[demo]"') from None

    stop = stop_signal()
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(database_url=str(Path(folder, "demo.db")), shard_count=1)
        async with open_bot(settings) as bot, simcord.run(bot, settle_timeout=SETTLE_WAIT) as env:
            await env.advance_time(max((datetime.now(UTC) - env.now()).total_seconds(), 0))
            server = env.create_guild("2048 demo")
            channel = server.create_text_channel("play")
            manager = server.create_role("Manager", permissions=MANAGER)
            players = [
                server.add_member(env.create_user(name), roles=[manager]) for name in PLAYERS
            ]
            await players[0].slash(channel, "2048")
            try:
                async with env.preview(
                    channel, viewers=players, layout="channel", port=port
                ) as preview:
                    print("Open this in your browser, and press Ctrl-C here to stop:", flush=True)
                    print(preview.url, flush=True)
                    closed = asyncio.create_task(preview.wait_closed())
                    closed.add_done_callback(lambda _: stop.set())
                    await stop.wait()
            except (OSError, simcord.SetupError) as error:
                raise HostError(f"The demo cannot start: {error}. Try another --port.") from None
