"""`2048-bot demo`: the real bot in simcord's browser preview, with no token and no Discord."""

import asyncio
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import discord

from bot.common.clock import Clock
from bot.common.errors import HostError
from bot.common.ids import new_id
from bot.game.models import Actor, GameSlot
from bot.game.modes import Mode
from bot.host.app import Bot, open_bot
from bot.host.config import Settings
from bot.host.demo_racers import racing_bots
from bot.host.stopping import stop_signal
from bot.services import Services
from bot.web.settings import WebSettings

if TYPE_CHECKING:
    from simcord import Env
    from simcord.preview import Preview

PLAYERS = ("Ada", "Ben")
GUILD, CHANNEL = "2048 demo", "play"
MANAGER = discord.Permissions(manage_guild=True)
# A review of a long game takes longer than simcord waits by default.
SETTLE_WAIT = 60.0
_TICK = 0.25
# A redraw makes the page drop a click that is on its way, so it waits for a pause in them.
_IDLE_SECONDS = 3.0


@asynccontextmanager
async def _in_real_time(env: "Env", clock: Clock) -> AsyncIterator[None]:
    """simcord's time stands still, so deadlines would never come and new links would be old."""
    # It also gives clicks a monotonic clock of their own, which the web board and jobs do not read.
    clock.learn = lambda made_at, received_at: None  # type: ignore[method-assign]

    clock.is_known.set()

    def catch_up() -> None:
        # Not `advance_time`, which fails any click that overlaps it.
        env.backend.advance_clock(max(time.time() - env.now().timestamp(), 0))

    async def keep_up() -> None:
        while True:
            await asyncio.sleep(_TICK)
            catch_up()

    catch_up()
    ticking = asyncio.create_task(keep_up())
    try:
        yield
    finally:
        ticking.cancel()


async def _show_edits(env: "Env", bot: Bot, preview: "Preview", channel_id: int) -> None:
    """The page is redrawn only after a click, so it would miss what the bot edits by itself."""
    from simcord import SetupError

    def messages() -> str:
        return repr([each.components for each in env.backend.messages[channel_id].values()])

    shown, clicked_at = messages(), 0.0

    def note_click(_: object) -> None:
        nonlocal shown, clicked_at
        shown, clicked_at = messages(), time.time()

    bot.observers.append(note_click)
    while True:
        await asyncio.sleep(_TICK)
        if time.time() - clicked_at > _IDLE_SECONDS and (latest := messages()) != shown:
            # It is refused while a click is being answered.
            with suppress(SetupError):
                await preview.refresh()
                shown = latest


async def _link(services: Services, player_id: int, guild_id: int, channel_id: int) -> str:
    now = services.clock.now()
    actor = Actor(new_id(now), int(now), player_id, PLAYERS[0], guild_id, channel_id)
    await services.used_guilds.note(actor, GUILD, CHANNEL, begins=True)
    return await services.sessions.link(actor, GameSlot(Mode.SOLO, player_id), "en")


async def run_demo(port: int | None) -> None:
    try:
        import simcord
    except ImportError:
        raise HostError('The demo needs an extra. Install it with: pip install ".[demo]"') from None

    stop = stop_signal()
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(
            database_url=str(Path(folder, "demo.db")),
            shard_count=1,
            backup_folder=None,
            web=WebSettings(port=0),
        )
        async with (
            open_bot(settings) as bot,
            simcord.run(bot, settle_timeout=SETTLE_WAIT) as env,
            _in_real_time(env, bot.services.clock),
            # Last, or simcord would take the cogs' jobs for clicks, and wait for their end.
            bot.services.scheduler.running(),
            bot.live.running(),
        ):
            server = env.create_guild(GUILD)
            channel = server.create_text_channel(CHANNEL)
            manager = server.create_role("Manager", permissions=MANAGER)
            players = [
                server.add_member(env.create_user(name), roles=[manager]) for name in PLAYERS
            ]
            await players[0].slash(channel, "2048")
            link = await _link(bot.services, players[0].id, server.id, channel.id)
            try:
                async with (
                    racing_bots(bot.services, server.id, channel.id),
                    env.preview(channel, viewers=players, layout="channel", port=port) as preview,
                ):
                    print("Open this in your browser, and press Ctrl-C here to stop:", flush=True)
                    print(preview.url, flush=True)
                    print("Or play the same game with arrow keys and swipes:", flush=True)
                    print(link, flush=True)
                    closed = asyncio.create_task(preview.wait_closed())
                    closed.add_done_callback(lambda _: stop.set())
                    showing = asyncio.create_task(_show_edits(env, bot, preview, channel.id))
                    await stop.wait()
                    showing.cancel()
            except (OSError, simcord.SetupError) as error:
                raise HostError(f"The demo cannot start: {error}. Try another --port.") from None
