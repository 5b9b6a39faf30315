"""Starting before the network or the database is up, and stopping while they are down."""

import asyncio
import signal
import ssl
from pathlib import Path

import pytest
from aiohttp import web

from tests.rig.certificates import self_signed
from tests.rig.loopback import loopback_discord
from tests.rig.player import Player
from tests.rig.postgres import PASSWORD
from tests.rig.process import free_port, until

WAITING = "keeps trying"
# A stop that had to be cut short ends in another line.
STOPPED = "Stopped. Every game is saved.\n"


async def test_it_waits_for_the_network_and_says_so_once(new_bot):
    refusals = []

    @web.middleware
    async def half_up(request, handler):
        if len(refusals) < 2:
            refusals.append(request.path)
            return web.Response(status=503)
        return await handler(request)

    port = free_port()
    bot = new_bot(port=port)
    await bot.spawn()
    await until(lambda: WAITING in bot.log)
    async with loopback_discord(port=port, middlewares=[half_up]) as discord:
        await until(lambda: "Ready" in bot.log)
        assert (await (await Player(discord).open()).move()).screen.moves == 1
        assert await bot.stop() == 0
    assert bot.log.count("WARNING") == 1 and "ERROR" not in bot.log


async def test_it_waits_for_the_gateway_and_says_so_once(new_bot, discord):
    discord.gateway.faults.extend([502, None])
    bot = await new_bot().start()
    assert (await (await Player(discord).open()).move()).screen.moves == 1
    (warning,) = [line for line in bot.log.splitlines() if "WARNING" in line or "ERROR" in line]
    assert "gateway" in warning and "502" in warning and WAITING in warning


async def test_it_outlasts_a_gateway_that_comes_back_by_halves(new_bot, discord):
    bot = await new_bot().start()
    player = await Player(discord).open()
    discord.gateway.faults.extend([502, None])
    await discord.gateway.sessions[0].socket.close(code=4000)
    await until(lambda: len(discord.gateway.sessions) == 2 or "Traceback" in bot.log)
    assert "Traceback" not in bot.log
    assert (await player.move()).screen.moves == 1


async def test_it_waits_for_the_database_but_not_for_a_wrong_password(
    new_bot, discord, own_postgres
):
    url = own_postgres.new_database()
    bot, wrong = new_bot(DATABASE_URL=url), new_bot(DATABASE_URL=url.replace(PASSWORD, "wrong"))
    own_postgres.stop()
    try:
        await asyncio.gather(bot.spawn(), wrong.spawn())
        await until(lambda: WAITING in bot.log and WAITING in wrong.log)
    finally:
        await asyncio.to_thread(own_postgres.start)
    assert await wrong.wait() == 1 and "refused the login" in wrong.log
    await until(lambda: "Ready" in bot.log)
    assert (await Player(discord).open()).screen.moves == 0
    assert bot.log.count("WARNING") == 1


@pytest.mark.parametrize("missing", ["network", "database"])
async def test_it_stops_while_it_waits_to_start(new_bot, missing):
    port = free_port()
    url = f"postgresql://127.0.0.1:{port}/games"
    bot = new_bot(port=port) if missing == "network" else new_bot(DATABASE_URL=url)
    await bot.spawn()
    await until(lambda: WAITING in bot.log)
    assert await bot.stop() == 0 and bot.log.endswith(STOPPED)


async def test_it_stops_though_a_thread_never_returns(new_bot):
    program = Path(__file__).with_name("stalled_dns.py")
    bot = new_bot(program=program, DATABASE_URL=f"postgresql://localhost:{free_port()}/games")
    await bot.spawn()
    await until(lambda: "Looking up a name" in bot.log)
    assert await bot.stop() == 0 and "Stopped without waiting" in bot.log


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.parametrize("is_reconnecting", [False, True])
async def test_it_stops_while_the_gateway_is_silent(new_bot, discord, how, is_reconnecting):
    bot = await new_bot().start() if is_reconnecting else new_bot()
    discord.gateway.is_silent = True
    await (discord.gateway.sessions[0].socket.close(code=4000) if is_reconnecting else bot.spawn())
    await until(lambda: discord.gateway.connections > is_reconnecting)
    assert await bot.stop(how) == 0 and bot.log.endswith(STOPPED)


@pytest.mark.parametrize("command", [[], ["doctor"]])
async def test_missing_certificates_are_not_blamed_on_the_network(new_bot, tmp_path, command):
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(*self_signed(tmp_path))
    loop = asyncio.get_running_loop()
    async with await loop.create_server(asyncio.Protocol, "127.0.0.1", 0, ssl=tls) as server:
        port = server.sockets[0].getsockname()[1]
        bot = new_bot(port=port, program=Path(__file__).with_name("over_tls.py"))
        assert await bot.run(*command) == 1
    assert "Install Certificates.command" in bot.log and "internet" not in bot.log
