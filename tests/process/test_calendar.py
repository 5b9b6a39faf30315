"""A calendar on two processes, whose clock is moved, and which are stopped and killed."""

import asyncio
import signal
import time

import pytest

from bot.common.clock import HOUR, WEEK
from bot.features.calendar.models import PingRole, When
from bot.services import Services
from tests.process.test_posts import NEEDS_MANAGE_SERVER, until_found
from tests.process.test_races import race_id_of
from tests.rig.player import Channel, acknowledged, shown
from tests.rig.process import until
from tests.rig.races import near_the_finish, race_slot
from tests.rig.servers import MANAGE_SERVER, Server, server_routes

TUESDAY = 1


@pytest.fixture
def route_makers():
    return [server_routes]


async def plan(manager, opening, hour, name=None, **choices):
    """Every Tuesday."""
    modal = (await acknowledged(opening)).modal
    choices |= {"weekday": TUESDAY, "hour": hour, "weekly": 1}
    fields = [{"type": 3, "custom_id": key, "values": [str(choices[key])]} for key in choices]
    fields += [{"type": 4, "custom_id": "name", "value": name}] * bool(name)
    labels = [{"type": 18, "component": field} for field in fields]
    data = {"custom_id": modal["custom_id"], "components": labels}
    return await shown(await manager.discord.interact(manager, 5, data, opening.original))


async def test_weeks_of_a_calendar(discord, new_bot, address, database):
    servers = [Server(discord, shard) for shard in (0, 1)]
    bots = [new_bot(DATABASE_URL=address, SHARD_COUNT=2, SHARD_IDS=shard) for shard in (0, 1)]
    monday = When(0, 12, False).next_after(int(time.time()) + WEEK)
    cup, night = (When(TUESDAY, hour, True).next_after(monday) for hour in (18, 20))

    def set_clock(now):
        discord.clock_ahead = now - time.time()

    async def move_clock(now):
        set_clock(now)
        for server in servers:
            await server.member(9).command("help")

    async def restart(now, how):
        await asyncio.gather(*(bot.stop(how) for bot in bots))
        set_clock(now)
        for bot in bots:
            await bot.start()

    async def all_have(count):
        await until(lambda: all(len(server.posts) >= count for server in servers))

    set_clock(monday)
    for bot, server in zip(bots, servers, strict=True):
        await bot.start()
        await Services(database).pings.choose(server.id, PingRole(server.role_id, is_on=True))
        manager = await server.member(1, MANAGE_SERVER).open("event")
        await plan(manager, await manager.press("Plan an event"), 18, "Cup", seconds=HOUR)
        opening = await manager.press("Plan a game night")
        assert "Time, in UTC" in str((await acknowledged(opening)).modal)
        assert "menu" in (await plan(manager, opening, 24, goal="to-256")).screen.text
        await plan(manager, opening, 20, goal="to-256")
        await manager.command("setup", channel=Channel(server.news_id))

    question = await manager.command("event")
    await manager.pick("Cup", question.message)
    manager.permissions &= ~MANAGE_SERVER
    refused = [
        await manager.click("Take it off", question.message),
        await manager.click("Plan an event"),
        await manager.pick("Cup"),
        await manager.pick("starts: off"),
        await plan(manager, opening, 21, goal="to-256"),
    ]
    assert {answer.screen.text for answer in refused} == {NEEDS_MANAGE_SERVER}
    await all_have(2)

    await move_clock(cup)
    await all_have(3)
    assert all(server.posts[2].pings["roles"] == [server.role_id] for server in servers)
    await move_clock(night - 600)
    await all_have(5)
    lobbies, racers = [], [server.member(number) for number, server in enumerate(servers, 2)]
    for server, racer in zip(servers, racers, strict=True):
        (lobby,) = (post for post in server.posts if "Join" in post.screen.buttons)
        await racer.click("Join", lobby)
        lobbies.append((lobby, race_id_of(lobby)))
    await until(lambda: all("Racers: 1 of 25" in lobby.screen.text for lobby, _ in lobbies))

    await restart(night, signal.SIGKILL)
    for (card, race_id), racer in zip(lobbies, racers, strict=True):
        await until(lambda card=card: "My board" in card.screen.buttons)
        await racer.click("My board", card)
        await near_the_finish(database, race_slot(racer.id, race_id))
        await racer.click("⬅️", (await racer.click("My board", card)).message)
    await until(lambda: all(card.files for card, _ in lobbies))

    # Two of each are missed, and then an event that has only just ended.
    await restart(night + 3 * WEEK - 600, signal.SIGTERM)
    await all_have(6)
    for server in servers:
        await until_found(
            database, f"plans WHERE server_id = {server.id} AND starts_at = {cup + 4 * WEEK}"
        )
        assert len(server.posts) == 6 and f"<t:{night + 3 * WEEK}:R>" in server.posts[5].screen.text
    assert len(await database.fetch("SELECT 1 FROM events")) == len(servers)
