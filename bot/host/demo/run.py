"""`2048-bot demo`: the real bot in simcord's browser preview, with no token and no Discord."""

import asyncio
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import discord

from bot.common.errors import HostError
from bot.game.models import GameSlot
from bot.game.modes import Mode
from bot.host.app import Bot, open_bot
from bot.host.config import Settings
from bot.host.demo.bots import playing_bots
from bot.host.demo.preview import adapt, in_real_time, show_edits
from bot.host.sample_server import BOTS, Player, SampleServer
from bot.host.stopping import stop_signal
from bot.web.settings import WebSettings
from cogs._kit.cards import GREEN, Card
from cogs.race.cards import race_card

if TYPE_CHECKING:
    from simcord import ChannelHandle, Env, MemberActor

PLAYERS = ("Ada", "Ben")
GUILD, CHANNEL, OTHER_CHANNEL = "2048 demo", "play", "games"
MANAGER = discord.Permissions(manage_guild=True, manage_roles=True)
# A review of a long game takes longer than simcord waits by default.
SETTLE_WAIT = 60.0
GUIDE = """\
### 👋 Things to try
- Press the arrows, or **Keys & swipe**.
- `/race` the bots, or play the `/daily`.
- Scroll up to accept a duel, and for yesterday's results.
- `/review` Ada's last game, open it **Move by move**, and try a `/puzzle`.
- `/setup` a champion's role or game channels, and see the calendar in `/event`.
- `/help` has the rest.
-# You are Ada, a manager, and **Viewing as** makes you Ben. Each 🤖 is a bot, and a bot played \
Ada's games so far. Nothing here is kept."""


class _Scene(NamedTuple):
    server: SampleServer
    channel: "ChannelHandle"
    people: list["MemberActor"]
    guide_id: int
    web_link: str


async def _set_scene(env: "Env", bot: Bot) -> _Scene:
    services = bot.services
    env.backend.bot_user.name = "2048"
    guild = env.create_guild(GUILD)
    channel = guild.create_text_channel(CHANNEL)
    # The preview shows one channel. This is for trying what game channels do to the others.
    guild.create_text_channel(OTHER_CHANNEL)
    manager = guild.create_role("Manager", permissions=MANAGER)
    people = [guild.add_member(env.create_user(name), roles=[manager]) for name in PLAYERS]
    # Not Discord's kind of bot, which cannot be challenged.
    bots = [Player(guild.add_member(env.create_user(name)).id, name) for name in BOTS]
    ada = Player(people[0].id, people[0].name)
    await env.settle()

    server = SampleServer(services, bot.database, guild.id, channel.id, bots)
    await server.fill(ada)
    race = server.past_race
    assert race
    result = race_card(race, race.ends_at, has_web=True, replay=await services.races.replay(race))
    await bot.sender.send(channel.id, result, race.id)
    # Twice, as one job queues what another posts.
    for _ in range(2):
        await services.scheduler.tick(int(services.clock.now()))
    await people[0].slash(channel, "leaderboard")
    guide_id = await bot.sender.send(channel.id, Card(GUIDE, accent=GREEN), "guide")
    await people[0].slash(channel, "2048")

    actor = server.actor(ada)
    await services.used_guilds.note(actor, GUILD, CHANNEL, begins=True)
    link = await services.sessions.link(actor, GameSlot(Mode.SOLO, ada.id), "en")
    return _Scene(server, channel, people, int(guide_id), link)


async def run_demo(port: int | None) -> None:
    try:
        import simcord
    except ImportError:
        raise HostError('The demo needs an extra. Install it with: pip install ".[demo]"') from None

    stop = stop_signal()
    async with AsyncExitStack() as stack:
        enter = stack.enter_async_context
        settings = Settings(
            database_url=str(Path(stack.enter_context(tempfile.TemporaryDirectory()), "demo.db")),
            shard_count=1,
            backup_folder=None,
            web=WebSettings(port=0),
        )
        bot = await enter(open_bot(settings))
        env = await enter(simcord.run(bot, settle_timeout=SETTLE_WAIT))
        await enter(in_real_time(env, bot.services.clock))
        scene = await _set_scene(env, bot)
        # After simcord, which would take these for clicks, and wait for their end.
        await enter(bot.services.scheduler.running())
        await enter(bot.live.running())
        await enter(playing_bots(scene.server))
        try:
            preview = env.preview(scene.channel, viewers=scene.people, layout="channel", port=port)
            adapt(preview, scene.guide_id)
            await enter(preview)
        except (OSError, simcord.SetupError) as error:
            raise HostError(f"The demo cannot start: {error}. Try another --port.") from None
        print("Open this in your browser, and press Ctrl-C here to stop:", preview.url, sep="\n")
        print("Or play the same game with arrow keys and swipes:")
        print(scene.web_link, flush=True)
        closed = asyncio.create_task(preview.wait_closed())
        closed.add_done_callback(lambda _: stop.set())
        stack.callback(asyncio.create_task(show_edits(env, bot, preview, scene.channel.id)).cancel)
        await stop.wait()
