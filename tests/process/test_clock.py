"""A host whose clock is days ahead of Discord's."""

import asyncio
from datetime import UTC, datetime

import pytest

from bot.common.clock import DAY
from bot.db.database import Statement
from bot.features.events.models import EVENT_END
from bot.features.guilds import store as installs
from bot.game import guild_store
from bot.jobs import outbox
from bot.jobs.outbox import Announcement
from tests.process.test_posts import submit_event, until_found
from tests.rig.arrange import opened
from tests.rig.process import free_port, until
from tests.rig.servers import MANAGE_SERVER, Server, ranked, server_routes
from tests.rig.tables import dump
from tests.rig.web import link_of, page_at, web_on


@pytest.fixture
def route_makers():
    return [server_routes]


def dated(time, occasion=""):
    return f"2048-auto-{datetime.fromtimestamp(time, UTC).date()}{occasion}.db"


@pytest.mark.parametrize("days", [2, 40])
async def test_the_hosts_clock_settles_posts_and_deletes_nothing(new_bot, discord, path, days):
    discord.clock_ahead = -days * DAY
    server, web = Server(discord), web_on()
    ada, ben = server.member(1, MANAGE_SERVER), server.member(2)
    async with new_bot(**web, BACKUP_FOLDER="off"):
        offer = (await ada.command("duel", opponent=ben)).message
        await ben.click("Accept", offer)
        await submit_event(ada, await (await ada.open("event")).press("Start an event"))
        link = await link_of(await ada.open())
    now, removed = int(discord.now()), 77
    async with opened(path) as database:
        await database.commit(
            Statement("DELETE FROM announcements WHERE kind = 'event-start'"),
            guild_store.create(server.id, "en-US", now // DAY - 1),
            guild_store.change(server.id, channel_id=server.news_id),
            installs.removed(removed, now - 300),
            *ranked(removed, "best", ben.id, 100),
        )
        before = await dump(database)

        # First with Discord out of reach, so that there is no time but the host's.
        cut_off = new_bot(**web, port=free_port())
        await cut_off.spawn()
        await until(lambda: "keeps trying" in cut_off.log)
        async with page_at(link) as page:
            assert page.greeting["retry"] == "soon"
        await cut_off.stop()
        async with new_bot(**web) as bot, page_at(link) as page:
            assert page.greeting["type"] == "screen"
            await until(lambda: "Backed up" in bot.log)
        after = await dump(database)

    signing_in = dict.fromkeys(("meta", "sittings", "browsers"))
    assert after | signing_in == before | signing_in and server.posts == []
    assert [file.name for file in path.parent.glob("backups/*")] == [dated(now)]


async def test_dates_in_the_future_mend_themselves(new_bot, discord, path):
    now = int(discord.now())
    ahead = now + 40 * DAY
    folder = path.with_name("backups")
    folder.mkdir()
    for name in (dated(ahead), dated(ahead, "-before-upgrade")):
        (folder / name).touch()
    async with opened(path) as database:
        await database.commit(
            guild_store.create(1, "en-US", ahead // DAY),
            installs.removed(2, ahead),
            outbox.add(result := Announcement(EVENT_END, 3), ahead),
            outbox.claim(result, now, ahead),
        )
        bot = await new_bot().start()
        await until_found(database, f"servers WHERE reported_day <= {now // DAY}")
        await until_found(database, f"installs WHERE idle_since < {now + DAY}")
        async with asyncio.timeout(60):
            while await database.fetch("SELECT 1 FROM announcements WHERE kind = 'event-end'"):
                await asyncio.sleep(0.1)
    await until(lambda: "Backed up" in bot.log)
    assert {file.name for file in folder.iterdir()} == {dated(now), dated(now, "-before-upgrade")}
