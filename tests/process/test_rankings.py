"""Leaving a server, and posts that Discord keeps private."""

import asyncio
import time
from contextlib import contextmanager

import pytest

from bot.common.clock import DAY
from bot.game.models import GameSlot
from bot.game.modes import Mode
from bot.services import Services
from tests.rig.arrange import fill_scores, opened, put_game, saved_at, wander
from tests.rig.messages import EPHEMERAL
from tests.rig.player import Player, shown
from tests.rig.process import until
from tests.rig.servers import Server


async def until_idle(database, *expected, since=0):
    idle = "SELECT server_id FROM installs WHERE idle_since > ?1"
    async with asyncio.timeout(60):
        while {row[0] for row in await database.fetch(idle, since)} != {s.id for s in expected}:
            await asyncio.sleep(0.02)


async def test_only_a_server_that_stays_removed_and_idle_is_forgotten(new_bot, discord, path):
    stayed, outage, back, in_use, gone, gone_meanwhile = every = [
        Server(discord, number) for number in range(6)
    ]
    gateway = discord.gateway
    async with opened(path) as database:
        for server in every:
            await fill_scores(database, server.id, [(1, 8)])
        await Services(database).installs.added(gone_meanwhile.id)
        del gateway.servers[gone_meanwhile.id]
        await new_bot().start()
        await until_idle(database, gone_meanwhile)

        gateway.dispatch("GUILD_DELETE", {"id": str(outage.id), "unavailable": True})
        for server in (back, in_use, gone):
            gateway.dispatch("GUILD_DELETE", {"id": str(server.id)})
        await until_idle(database, back, in_use, gone, gone_meanwhile)
        gateway.dispatch("GUILD_CREATE", back.payload)
        await until_idle(database, in_use, gone, gone_meanwhile)

        await Services(database).installs.removed(in_use.id, int(time.time()) - 20 * DAY)
        await Player(discord, 1, in_use.id).command("help")
        await until_idle(database, in_use, gone, gone_meanwhile, since=int(time.time()) - DAY)
        for days, kept in ((29, every), (31, [stayed, outage, back])):
            await Services(database).installs.forget_idle(int(time.time()) + days * DAY)
            rows = await database.fetch(
                "SELECT server_id FROM scores JOIN members USING (server_id)"
            )
            assert {guild_id for (guild_id,) in rows} == {server.id for server in kept}


@contextmanager
def without_external_apps(discord):
    """Discord then makes each new message of a user's own install private."""
    post = discord.post
    discord.post = lambda channel_id, body, files: post(
        channel_id, body | {"flags": body.get("flags", 0) | EPHEMERAL}, files
    )
    yield
    discord.post = post


async def coop(player, _):
    return lambda: player.send_command("coop")


async def duel(player, _):
    return lambda: player.send_command("duel", opponent=Player(player.discord, 2))


async def share(player, path):
    await player.open("daily")
    async with opened(path) as database:
        ((day,),) = await database.fetch("SELECT scope FROM games WHERE mode = 'daily'")
        slot = GameSlot(Mode.DAILY, player.id, day)
        await put_game(database, slot, wander((await saved_at(database, slot)).game, 100))
    await player.open("daily")
    return lambda: player.press("Share")


async def replay(player, _):
    await player.move()
    await player.open("replay")
    return lambda: player.press("Post to the channel")


@pytest.mark.parametrize("prepare", [coop, duel, share, replay])
async def test_a_post_that_discord_keeps_private_is_taken_back(player, discord, path, prepare):
    post = await prepare(player, path)
    with without_external_apps(discord):
        hidden = await post()
        await until(lambda: len(hidden.written) == 2)
    (card, _), (_, notice) = hidden.written
    assert card.is_deleted and "Use External Apps" in notice.text
    again = await shown(await post())
    assert not again.message.is_private and "Nothing was posted" not in again.screen.text
