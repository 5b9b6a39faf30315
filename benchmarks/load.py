"""The bot's process under a crowd, and beside a huge leaderboard."""

import asyncio
import random
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.clicks import play
from benchmarks.figures import MB, percentile, show
from tests.rig.arrange import fill_scores, opened
from tests.rig.loopback import loopback_discord
from tests.rig.player import SERVER_ID, Player, crowd
from tests.rig.process import BotProcess


@asynccontextmanager
async def running_bot(prepare=None, **options):
    with tempfile.TemporaryDirectory() as folder:
        if prepare:
            async with opened(Path(folder, "2048.db")) as database:
                await prepare(database)
        async with loopback_discord() as discord, BotProcess(discord, folder, **options) as bot:
            discord.versions_kept = 1
            yield discord, bot


async def idle_and_busy(players, chore, rounds, clicks):
    """Answer times with nothing else going on, and while `chore` repeats, in alternate rounds."""
    idle, busy = [], []
    for _ in range(rounds):
        idle += await play(players, clicks)
        playing = asyncio.create_task(play(players, clicks))
        while not playing.done():
            await chore()
        busy += playing.result()
    return idle, busy


async def crowd_and_memory():
    async with running_bot() as (discord, bot):
        players = await crowd(discord, 500)
        times, memory = [], []
        start = perf_counter()
        for _ in range(10):
            times += await play(players, 10_000)
            memory.append(bot.stats.memory_info().rss / MB)
        show("500 players: clicks a second", round(len(times) / (perf_counter() - start)))
    show("500 players: median acknowledgement", median(times), "s")
    show(f"500 players: slowest acknowledgement of {len(times):,}", max(times), "s", at_most=3)
    show("500 players: not acknowledged in time", sum(time > 3 for time in times), at_most=0)
    show("Memory after 10,000 clicks", memory[0], "MB", under=150)
    show("Memory after 50,000 clicks", memory[4], "MB", under=150)
    show("Memory after 100,000 clicks", memory[9], "MB", under=150)


async def huge_leaderboard():
    async def prepare(database):
        rng = random.Random(2048)
        rivals = [(player, 4 * rng.randint(2, 20_000)) for player in range(1, 100_000)]
        await fill_scores(database, SERVER_ID, [*rivals, (Player(None, 0).id, 4)])
        for server in range(1, 901):
            await fill_scores(database, server, rng.sample(rivals, 1000))

    async with running_bot(prepare) as (discord, _):
        last = Player(discord, 0)
        assert "**100,000.**" in (await last.command("leaderboard")).screen.text
        asked = []

        async def ask():
            asked.append((await last.command("leaderboard")).answer_time)

        # In another server, so that their scores leave the last player where they are.
        players = [await Player(discord, 1, guild_id=1).open()]
        for _ in range(200):
            await ask()
        show("/leaderboard for the last of 100,000: median", median(asked) * 1000, "ms", under=20)
        show("The same: 95th percentile", percentile(asked, 0.95) * 1000, "ms", under=20)
        idle, busy = await idle_and_busy(players, ask, rounds=5, clicks=400)
    for when, times in (("idle", idle), ("with /leaderboard asked without pause", busy)):
        show(f"A move, {when}: median", median(times) * 1000, "ms")
        show("The same: 95th percentile", percentile(times, 0.95) * 1000, "ms")


SPEED = {"load": crowd_and_memory, "leaderboard": huge_leaderboard}
