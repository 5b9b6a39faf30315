"""Two bot processes on one database."""

import asyncio
import signal

import aiohttp
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.engine.game import Game
from bot.game.models import GameSlot
from bot.game.modes import Mode
from tests.process.checks import assert_nothing_lost, locked, playing, saved_game
from tests.rig.arrange import SEED, game_at, opened, put_game, solo
from tests.rig.player import SERVER_ID, Player, acknowledged, shown
from tests.rig.process import free_port, until
from tests.rig.screen import ARROWS

# One server on each of two shards.
SERVERS = (SERVER_ID, SERVER_ID + (1 << 22))


@pytest.fixture
def start_pair(new_bot, discord):
    async def start_pair(address):
        pair = [new_bot(DATABASE_URL=address, SHARD_COUNT=2, SHARD_IDS=n) for n in range(2)]
        await asyncio.gather(*(bot.start(shards=2) for bot in pair))
        return pair, [discord.gateway.session_for(server) for server in SERVERS]

    return start_pair


async def both_crowds(discord):
    return await asyncio.gather(*(Player(discord, n, SERVERS[n % 2]).open() for n in range(20)))


async def test_one_process_shards_by_itself(new_bot, discord):
    discord.recommended_shards = 2
    await new_bot().start(shards=2)
    here = await Player(discord, 1, SERVERS[0]).open()
    await here.move()
    assert (await Player(discord, 1, SERVERS[1]).open()).screen.alts == here.screen.alts


async def test_starting_together_migrates_and_syncs_once_with_one_daily(
    start_pair, discord, address
):
    discord.latency = 0.5
    pair, _ = await start_pair(address)
    discord.latency = 0
    assert sum("tables up to date" in bot.log for bot in pair) == 1
    assert discord.syncs == 1
    first, second = await asyncio.gather(
        *(Player(discord, n, SERVERS[n]).open("daily") for n in range(2))
    )
    assert first.screen.alts == second.screen.alts


async def test_one_game_through_both_loses_and_forks_nothing(start_pair, discord, address):
    pair, sessions = await start_pair(address)
    player = Player(discord)
    async with opened(address) as database:
        await put_game(database, solo(player.id), Game.new(SEED, 8))
    await player.open()
    await player.move()
    clicks = []

    async def clicking(session, arrows):
        for arrow in arrows * 50:
            clicks.append(await acknowledged(await player.press(arrow, via=[session])))

    left, up, down, right = ARROWS.values()
    await asyncio.gather(clicking(sessions[0], [left, right]), clicking(sessions[1], [up, down]))
    # A slow click is acknowledged before it is saved. Stopping finishes it.
    await asyncio.gather(*(bot.stop() for bot in pair))
    seen = [(player, click.screen) for click in clicks if click.written]
    await assert_nothing_lost(address, seen)
    total = (await saved_game(address, player)).moves
    assert total > 180
    assert max(screen.moves for _, screen in seen) == total


async def test_a_click_delivered_to_two_copies_moves_once(start_pair, discord, path):
    pair, sessions = await start_pair(path)
    player = await Player(discord).open()
    click = await player.press(player.screen.legal_arrow(), via=sessions)
    await until(lambda: any("another copy" in bot.log for bot in pair))
    assert click.screen.moves == (await saved_game(path, player)).moves == 1


async def test_a_duel_finished_through_both_settles_once(start_pair, discord, postgres):
    address = postgres.new_database()
    _, sessions = await start_pair(address)
    players = ada, ben = Player(discord, 1), Player(discord, 2)
    for played in range(1, 6):
        challenge = await ada.command("duel", opponent=ben)
        await ben.click("Accept", challenge.message)
        for player, score in zip(players, (8, 4), strict=True):
            await player.click("Play", challenge.message)
            async with opened(address) as database:
                ((duel_id,),) = await database.fetch("SELECT MAX(id) FROM duels")
                ending = game_at("0 2 0 0" + "/0 0 0 0" * 3, score=score, move_limit=1)
                await put_game(database, GameSlot(Mode.DUEL, player.id, duel_id), ending)
            player.message = (await player.click("Play", challenge.message)).message
        clicks = [await p.press("⬅️", via=[s]) for p, s in zip(players, sessions, strict=True)]
        await asyncio.gather(*map(shown, clicks))
        await until(lambda: "Rematch" in discord.posted[-1].screen.buttons)
        assert f"**{played}** won" in (await ada.command("stats")).screen.text
    assert sum("Rematch" in message.screen.buttons for message in discord.posted) == 5
    async with opened(address) as database:
        assert [row["score"] for row in await database.fetch("SELECT score FROM scores")] == [5]


async def test_killing_one_process_loses_nothing_and_the_other_plays_on(
    start_pair, discord, postgres
):
    address = postgres.new_database()
    pair, _ = await start_pair(address)
    players = await both_crowds(discord)
    async with playing(players) as seen:
        await until(lambda: len(seen) > 300)
        await pair[0].stop(signal.SIGKILL)
        await until(lambda: len(seen) > 700)
    await assert_nothing_lost(address, seen)
    await pair[0].start()
    for player in players:
        await player.open()
        assert (await player.move()).screen.board == (await saved_game(address, player)).board


async def test_play_resumes_by_itself_after_postgres_crashes(start_pair, discord, own_postgres):
    address = own_postgres.new_database()
    pair, _ = await start_pair(address)
    players = await both_crowds(discord)
    async with playing(players) as seen:
        await until(lambda: len(seen) > 300)
        await asyncio.to_thread(own_postgres.stop)
        try:
            await until(lambda: all("cannot be reached" in bot.log for bot in pair))
        finally:
            await asyncio.to_thread(own_postgres.start)
        resumed = len(seen)
        await until(lambda: {player for player, _ in seen[resumed:]} == set(players))
    await assert_nothing_lost(address, seen)


async def test_no_port_is_opened_by_default(bot):
    assert [c for c in bot.stats.net_connections() if c.status == psutil.CONN_LISTEN] == []


async def test_health_and_metrics(new_bot, discord, path):
    port = free_port()
    bot = await new_bot(METRICS_PORT=port).start()
    listening = [c.laddr for c in bot.stats.net_connections() if c.status == psutil.CONN_LISTEN]
    assert listening == [("127.0.0.1", port)]
    player = await Player(discord).open()
    discord.faults.append((404, 10062))
    await player.press(player.screen.legal_arrow())
    await player.click("New game")

    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as web:

        async def health():
            async with web.get("/health") as response:
                return response.status, await response.json()

        assert await health() == (200, {"gateway": True, "database": True})
        with locked(path):
            assert await health() == (503, {"gateway": True, "database": False})
        async with web.get("/metrics") as response:
            families = text_string_to_metric_families(await response.text())
        values = {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}
        assert values["bot_interactions_total", "component"] == 2
        assert values["bot_errors_total", "discord"] == 1
        assert values[("bot_answer_seconds_count",)] == 2
        assert ("bot_shard_latency_seconds", "0") in values

        discord.gateway.is_silent = True
        await discord.gateway.sessions[0].socket.close(code=4000)
        async with asyncio.timeout(30):
            while await health() != (503, {"gateway": False, "database": True}):
                await asyncio.sleep(0.01)
    second = new_bot(METRICS_PORT=port)
    assert await second.run() == 1 and "Change METRICS_PORT" in second.log
