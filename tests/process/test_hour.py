"""A server's hour for results, on the real process with Discord's clock moved."""

import time

import pytest

from bot.common.clock import DAY, HOUR
from bot.features.daily.league import week_of
from bot.game import guild_store
from bot.game.ladders import Ladder
from bot.host.dates import note_posted
from tests.process.test_posts import until_found
from tests.rig.player import Channel
from tests.rig.process import until
from tests.rig.servers import MANAGE_SERVER, Server, play_daily, ranked, server_routes


@pytest.fixture
def route_makers():
    return [server_routes]


async def test_mondays_post_waits_for_its_hour_through_a_restart(
    discord, new_bot, address, database
):
    monday = week_of(int(time.time()) // DAY).stop

    def set_clock(hours):
        discord.clock_ahead = monday * DAY + hours * HOUR - time.time()

    early, late = Server(discord, 0), Server(discord, 2)
    set_clock(-3)
    bot = await new_bot(DATABASE_URL=address).start()
    for player_id, (server, hour) in enumerate(((early, 0), (late, 14)), start=1):
        manager = server.member(1, MANAGE_SERVER)
        await manager.command("setup", channel=Channel(server.news_id), hour=hour)
        await play_daily(database, server.id, monday - 1, player_id)
    assert "from 0 to 23" in (await manager.command("setup", hour=24)).screen.text
    await bot.stop()
    await database.commit(
        guild_store.change(late.id, role_id=late.role_id, sees_every_channel=1),
        *ranked(late.id, Ladder.WEEK.on(monday - 1), 7, 2048),
    )

    set_clock(13)
    await bot.start()
    await until(lambda: early.posts and late.holders)
    assert late.posts == []
    set_clock(14.1)
    await manager.command("help")
    await until_found(database, f"servers WHERE post_hour = 14 AND reported_day = {monday - 1}")
    assert (len(early.posts), len(late.posts)) == (1, 1)
    for words in ("Daily results", "Par: ", "league\n**player2** won", "winner\n**player7**"):
        assert words in late.posts[0].screen.text


async def test_a_restore_keeps_a_post_whose_hour_had_not_come(database):
    for hour in (0, 14):
        await database.commit(
            guild_store.create(hour + 1, "en-US", 90), guild_store.change(hour + 1, post_hour=hour)
        )
    await database.commit(*note_posted(100 * DAY + 10 * HOUR, await database.tables()))
    assert [(await guild_store.load(database, each)).reported_day for each in (1, 15)] == [99, 98]
