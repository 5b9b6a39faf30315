import asyncio
import signal
import time
from contextlib import suppress

import psutil
import pytest

from bot.common.clock import DAY
from bot.db import meta
from tests.process.checks import assert_nothing_lost, locked, names_in, playing, saved_game
from tests.rig.arrange import opened
from tests.rig.loopback import TOKEN
from tests.rig.player import Player, acknowledged, crowd, shown
from tests.rig.process import until


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_it_starts_from_a_notepad_file_and_stops_cleanly(new_bot, discord, tmp_path, how):
    (tmp_path / ".env").write_bytes(
        f'\ufeffDISCORD_TOKEN = "{TOKEN}"\r\nDATABASE_URL=\r\n'.encode()
    )
    bot = await new_bot(DISCORD_TOKEN=None, program="bot").start()
    player = await Player(discord).open()
    await player.click("Hint")
    assert await bot.stop(how) == 0
    assert "permissions=274877959168" in bot.log and "WARNING" not in bot.log
    assert names_in(tmp_path) == [".env", "2048.db"]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"DISCORD_TOKEN": None}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong.token"}, "Discord rejected DISCORD_TOKEN"),
        ({"DATABASE_URL": "no/such/folder.db"}, "cannot be written"),
        ({"DATABASE_URL": "notes.txt"}, "is not a database"),
        ({"DATABASE_URL": "newer.db"}, "newer release"),
        ({"DATABASE_URL": "x" * 300}, "cannot be reached"),
        ({"METRICS_PORT": "9204", "METRICS_HOST": "127.0.0..1"}, "METRICS_HOST"),
        ({"DATABSE_URL": "postgresql://host/games"}, "DATABSE_URL is set, and DATABASE_URL is not"),
        ({"WEB_PORT": "8048", "PUBLIC_URL": "http://raspberrypi:8048"}, "no dot"),
        ({"ALL_PROXY": "socks5://127.0.0.1:1080"}, "not a SOCKS one"),
        ({"SHARD_IDS": "1"}, "needs SHARD_COUNT"),
        ({"TEST_GUILD_ID": "404"}, "not in the server that TEST_GUILD_ID names"),
    ],
)
async def test_a_start_that_cannot_work_says_why(new_bot, discord, tmp_path, settings, reason):
    discord.closed_servers.add(404)
    (tmp_path / "notes.txt").write_text("These are not games. " * 50)
    async with opened(tmp_path / "newer.db") as newer:
        await newer.run_script("INSERT INTO migrations VALUES (9999);")
    bot = new_bot(**settings)
    assert await bot.run() == 1
    assert reason in bot.log.splitlines()[-1]


@pytest.mark.parametrize(("code", "reason"), [(4004, "rejected"), (4011, "Raise SHARD_COUNT")])
async def test_a_gateway_refusal_says_why(new_bot, discord, code, reason):
    discord.gateway.refusal_code = code
    bot = new_bot()
    assert await bot.run() == 1
    assert reason in bot.log.splitlines()[-1]


async def test_a_sync_that_died_under_a_wrong_clock_holds_up_no_start(new_bot, discord, path):
    lease = f"dead {int(time.time()) + DAY}"
    async with opened(path) as database:
        await database.commit(meta.swap("command_sync", None, lease))
    await new_bot().start()
    assert discord.syncs == 1


async def test_sigterm_finishes_the_clicks_in_flight(bot, discord, path):
    players = await crowd(discord, 10)
    with locked(path):
        clicks = [await player.press(player.screen.legal_arrow()) for player in players]
        await acknowledged(clicks[-1])
        stopping = asyncio.create_task(bot.stop())
        # One that comes before the signal waits for the database too.
        late = []
        while not any(each.shown.is_set() and "restarting" in each.screen.text for each in late):
            late.append(await Player(discord, 100 + len(late)).send_command("help"))
            await asyncio.sleep(0.05)
            assert not stopping.done()
    assert await stopping == 0
    for player, click in zip(players, clicks, strict=True):
        assert (await shown(click)).screen.moves == 1
        assert (await saved_game(path, player)).board == player.screen.board


async def test_sigterm_gives_up_on_clicks_that_stay_stuck(bot, discord, path):
    players = await crowd(discord, 10)
    with locked(path):
        clicks = [await player.press(player.screen.legal_arrow()) for player in players]
        await acknowledged(clicks[-1])
        assert await bot.stop() == 0
    assert "Ignoring exception" not in bot.log and bot.log.endswith("Every game is saved.\n")
    assert [(await saved_game(path, player)).moves for player in players] == [0] * 10


async def test_sigkill_under_load_loses_no_move_that_was_seen(new_bot, bot, discord, path):
    players = await crowd(discord, 20)
    everything = []
    for kill in range(8):
        async with playing(players) as seen:
            await until(lambda: len(seen) > 100 + 37 * kill)  # noqa: B023
            await bot.stop(signal.SIGKILL)
        everything += seen
        bot = await new_bot().start()
        await assert_nothing_lost(path, everything)
        await asyncio.gather(*(player.open() for player in players))


async def test_a_killed_bot_leaves_no_worker_behind(bot, player):
    assert bot.workers == []
    await player.click("Hint")
    (worker,) = bot.workers
    await bot.stop(signal.SIGKILL)
    with suppress(psutil.NoSuchProcess):
        await until(lambda: worker.status() == psutil.STATUS_ZOMBIE)
