"""A proxy, a limit on logins, and a Discord that refuses pictures or edits."""

from urllib.parse import quote

import pytest

from bot.db.database import Statement
from tests.process.test_posts import all_delivered, submit_event, until_found
from tests.rig import proxy
from tests.rig.arrange import opened
from tests.rig.player import Channel, Player
from tests.rig.process import free_port, until
from tests.rig.servers import MANAGE_SERVER, Server, await_morning, server_routes

UPLOADS_LIMITED = (403, 400001)
# discord.py gives up at its fifth try.
TOO_MANY_EDITS = [(429, 30046)] * 5


@pytest.fixture
def route_makers():
    return [server_routes]


@pytest.mark.parametrize("fault", [UPLOADS_LIMITED, (400, 400001), (413, 40005), (400, 20009)])
@pytest.mark.parametrize("is_slow", [False, True])
async def test_a_refused_picture_becomes_the_text_board(bot, discord, fault, is_slow):
    earlier = await Player(discord, 2, None).open()
    discord.upload_fault = fault
    # A click that seems late is acknowledged first, and its board is then an edit.
    discord.network.gateway_delay = 1.2 * is_slow
    discord.deadline = 60
    player = await Player(discord).open()
    await earlier.move()
    for message in (player.message, earlier.message):
        assert "```" in message.screen.text and not (message.files or message.is_private)
    assert earlier.screen.moves == 1


async def test_a_limited_server_is_not_asked_again_with_each_click(bot, discord):
    discord.upload_fault = UPLOADS_LIMITED
    player = await Player(discord).open()
    before = discord.network.requests
    await player.click("New game")
    assert discord.network.requests == before + 1


async def test_a_post_goes_without_its_refused_picture(new_bot, discord, path):
    server = Server(discord)
    discord.upload_fault = UPLOADS_LIMITED
    async with opened(path) as database:
        await await_morning(database, server)
        await new_bot().start()
        await all_delivered(database)
    (post,) = server.posts
    assert "Daily results" in post.screen.text and "could not be attached" in post.screen.text
    assert "⚠️" not in (await server.member(1, MANAGE_SERVER).command("setup")).screen.text


async def test_an_edit_of_a_duels_card_outlasts_a_rate_limit(new_bot, discord, path):
    server = Server(discord)
    await new_bot().start()
    offer = (await server.member(1).command("duel", opponent=server.member(2))).message
    server.edit_faults.extend(TOO_MANY_EDITS)
    async with opened(path) as database:
        await until_found(database, "duels WHERE card_id IS NOT NULL")
        await database.commit(Statement("UPDATE duels SET deadline = 1"))
        # Its next try is a minute off.
        await until_found(database, "announcements WHERE due_at > 0")
        await database.commit(Statement("UPDATE announcements SET due_at = 0"))
    await until(lambda: "did not answer in time" in offer.screen.text)
    assert not server.edit_faults


async def test_an_edit_of_an_events_post_outlasts_a_rate_limit(new_bot, discord, path):
    server = Server(discord)
    await new_bot().start()
    manager = server.member(1, MANAGE_SERVER)
    await manager.command("setup", channel=Channel(server.news_id))
    await submit_event(manager, await (await manager.open("event")).press("Start an event"))
    async with opened(path) as database:
        await until_found(database, "events WHERE post_id IS NOT NULL")
        server.edit_faults.extend(TOO_MANY_EDITS)
        await database.commit(
            Statement("UPDATE events SET ends_at = 1"),
            Statement("UPDATE announcements SET due_at = 1"),
        )
    await until(lambda: len(server.posts) == 2 and "has ended" in server.posts[0].screen.text)
    assert not server.edit_faults


@pytest.mark.parametrize("place", [".env", "environment"])
async def test_all_goes_through_the_proxy(new_bot, discord, tmp_path, place):
    # Nothing listens where the bot looks for Discord, so only the proxy leads there.
    blocked = free_port()
    discord.gateway.url = f"ws://127.0.0.1:{blocked}/"
    async with proxy.proxy_to(discord) as way:
        settings = {"port": blocked}
        if place == ".env":
            address = f"http://{proxy.USER}:{proxy.PASSWORD}@{way.address}"
            (tmp_path / ".env").write_text(f"HTTPS_PROXY={address}")
        else:
            settings["https_proxy"] = f"{proxy.USER}:{quote(proxy.PASSWORD, '')}@{way.address}"
        doctor = new_bot(**settings)
        assert await doctor.run("doctor") == 0 and f"through http://{way.address}" in doctor.log
        bot = await new_bot(**settings).start()
        player = await Player(discord).open()
        assert (await player.move()).screen.moves == 1
        # It is acknowledged first, and then edited.
        assert (await player.command("replay")).message.files

        way.change_password()
        await until(lambda: "407" in bot.log)
        refused = new_bot(**settings)
        assert await refused.run() == 1 and "proxy refused the login" in refused.log
    for log in (doctor.log, bot.log, refused.log):
        assert "w#rd" not in log and "w%23rd" not in log and proxy.LOGIN.decode() not in log


async def test_no_proxy_is_obeyed(new_bot, discord):
    unused = f"http://127.0.0.1:{free_port()}"
    await new_bot(HTTPS_PROXY=unused, NO_PROXY="example.org,127.0.0.1").start()
    assert (await Player(discord).open()).screen.moves == 0


@pytest.mark.parametrize(("left", "minutes"), [(99, 16), (11, 720), (10, 1440), (0, 1440)])
async def test_the_last_logins_of_a_day_are_spread_out(new_bot, discord, left, minutes):
    discord.logins_left, discord.logins_reset_in = left, 86_400
    bot = new_bot()
    await bot.spawn()
    await until(lambda: f"only {left} more logins today, so the bot waits {minutes} min" in bot.log)
    assert await bot.stop() == 0 and discord.gateway.connections == 0


async def test_it_logs_in_once_the_wait_is_over(new_bot, discord):
    discord.logins_left, discord.logins_reset_in = 0, 0.2
    bot = await new_bot().start()
    assert "more logins today" in bot.log
