"""A server's posts, events and champion, on the real process."""

import asyncio
import signal
import time

import pytest

from bot.common.clock import DAY
from bot.db.database import Statement
from bot.game import guild_store
from bot.game.guild_models import Award
from bot.game.ladders import Ladder
from tests.process.test_second_taps import double_tap
from tests.rig import arrange
from tests.rig.player import Channel, Player, acknowledged, shown
from tests.rig.process import until
from tests.rig.servers import (
    MANAGE_SERVER,
    Server,
    await_morning,
    ranked,
    server_routes,
)
from tests.rig.web import link_of, page_at, web_on

NEEDS_MANAGE_SERVER = "That needs the Manage Server permission."


@pytest.fixture
def route_makers():
    return [server_routes]


@pytest.fixture
async def saves(path):
    async with arrange.opened(path) as database:
        yield database


async def all_delivered(database):
    """Wait until yesterday is dealt with in every server, and the outbox has nothing due."""
    waiting = """SELECT 1 FROM servers WHERE reported_day < ?1
                 UNION ALL SELECT 1 FROM announcements WHERE due_at <= ?2"""
    async with asyncio.timeout(120):
        while await database.fetch(waiting, int(time.time()) // DAY - 1, int(time.time())):
            await asyncio.sleep(0.1)


async def until_found(database, rows):
    async with asyncio.timeout(45):
        while not await database.fetch(f"SELECT 1 FROM {rows}"):
            await asyncio.sleep(0.1)


async def submit_event(player, opening):
    modal = (await acknowledged(opening)).modal
    fields = [
        {"type": 4, "custom_id": "name", "value": "Cup"},
        {"type": 3, "custom_id": "seconds", "values": ["3600"]},
    ]
    labels = [{"type": 18, "component": field} for field in fields]
    data = {"custom_id": modal["custom_id"], "components": labels}
    return await shown(await player.discord.interact(player, 5, data, opening.original))


async def test_a_member_without_manage_server_changes_nothing(discord, new_bot, saves):
    server = Server(discord)
    await new_bot().start()
    manager = await server.member(1, MANAGE_SERVER).open("event")
    opening = await manager.press("Start an event")
    start = await manager.command("event")
    await submit_event(manager, opening)
    running = await manager.command("event")
    question = await manager.click("End early")
    settings = await manager.command("setup", channel=Channel(server.play_id))
    language = await manager.click("Language", (await manager.command("setup")).message)

    manager.permissions &= ~MANAGE_SERVER
    answers = [
        await manager.command("setup"),
        await manager.command("setup", channel=Channel(server.news_id)),
        await manager.click("Turn off", settings.message),
        await manager.pick("English", language.message),
        await manager.click("Start an event", start.message),
        await submit_event(manager, opening),
        await manager.click("End early", running.message),
        await manager.click("End the event", question.message),
    ]
    assert {answer.screen.text for answer in answers} == {NEEDS_MANAGE_SERVER}
    assert all(answer.message.is_private for answer in answers)
    assert list((await manager.command("event")).screen.buttons) == ["Play"]
    kept = await guild_store.load(saves, server.id)
    assert (kept.channel_id, kept.language) == (server.play_id, None)


async def test_double_taps_start_and_end_one_event(discord, new_bot, address, database):
    server = Server(discord)
    await new_bot(DATABASE_URL=address).start()
    manager = await server.member(1, MANAGE_SERVER).open("event")
    discord.latency = 0.1
    boxes = [await manager.press("Start an event") for _ in range(2)]
    starts = await asyncio.gather(*(submit_event(manager, modal) for modal in boxes))
    assert sum("already running" in start.screen.text for start in starts) == 1
    boards = await double_tap(manager, "Play")
    assert boards[0].screen.board == boards[1].screen.board
    await double_tap(manager, "End early")
    ends = await double_tap(manager, "End the event")
    assert sum("That event has ended" in end.screen.text for end in ends) == 1
    assert "No event is running" in manager.screen.text
    assert len(await database.fetch("SELECT 1 FROM events")) == 1


async def test_where_the_bot_is_no_member_setup_gives_the_invite(discord, bot, saves):
    manager = Player(discord)
    manager.permissions |= MANAGE_SERVER
    screen = (await manager.command("setup", channel=Channel(5))).screen
    assert "The bot is not in this server" in screen.text
    invite = screen.buttons["Add the bot"]["url"]
    assert f"guild_id={manager.guild_id}" in invite and "permissions=274877959168" in invite
    assert (await guild_store.load(saves, manager.guild_id)).channel_id is None


async def test_each_refusal_of_a_post(discord, new_bot, saves):
    said = {
        (404, 10003): "could not find this channel for the last post.\nThe bot has stopped",
        (403, 50001): "had no permission",
        (403, 50013): "had no permission",
        (400, 50008): "refused the last post",
        (400, 40058): "refused the last post",
        (400, 200000): "refused the last post",
    }
    refusing = {fault: Server(discord, number) for number, fault in enumerate(said)}
    no_files, limited, failing = (Server(discord, number) for number in (10, 11, 12))
    for fault, server in refusing.items():
        server.post_faults.extend([fault] * 5)
    no_files.post_faults.append((403, 50013))
    limited.post_faults.append((429, 0))
    failing.post_faults.append((500, 0))
    for number, server in enumerate(discord.gateway.servers.values(), start=1):
        await await_morning(saves, server, number)
    await new_bot().start()
    await all_delivered(saves)

    for fault, server in refusing.items():
        card = await server.member(1, MANAGE_SERVER).command("setup")
        assert said[fault] in card.screen.text
        # It may have been the replay that was refused, unless the channel is gone.
        assert (len(server.requests), server.posts) == (1 + (fault[0] != 404), [])
    assert "could not be attached here" in no_files.posts[0].screen.text
    for server in (limited, failing):
        (post,) = server.posts
        assert post.files["replay.gif"].startswith(b"GIF")
        assert "⚠️" not in (await server.member(1, MANAGE_SERVER).command("setup")).screen.text


async def test_each_refusal_of_a_role(discord, new_bot, saves):
    said = {
        (404, 10007): "the winner had left the server",
        (404, 10011): "could not find this role",
        (403, 50001): "could not give the role",
        (403, 50013): "could not give the role",
        (400, 50028): "refused to give the role",
        (403, 60003): "two-factor authentication",
    }
    refusing = {fault: Server(discord, number) for number, fault in enumerate(said)}
    for fault, server in refusing.items():
        server.role_faults.extend([fault] * 5)
    failing, vacated = Server(discord, 10), Server(discord, 11)
    failing.role_faults.append((500, 0))
    vacated.role_faults.append((404, 10007))
    vacated.holders.add(6)
    today = int(time.time()) // DAY
    for server in discord.gateway.servers.values():
        await saves.commit(
            guild_store.create(server.id, "en-US", today - 2),
            guild_store.change(server.id, role_id=server.role_id, sees_every_channel=1),
            *ranked(server.id, Ladder.WEEK.on(today - 7), 7, 2048),
        )
    await saves.commit(guild_store.note_role(vacated.id, Award(vacated.role_id, 6, "week:1")))
    await new_bot().start()
    await all_delivered(saves)

    for fault, server in refusing.items():
        card = await (await server.member(1, MANAGE_SERVER).open("setup")).click("⚠️ Champion")
        assert said[fault] in card.screen.text
        assert (len(server.role_faults), server.holders) == (4, set())
    assert failing.holders == vacated.holders - {6} == {7}


async def test_a_double_tap_creates_one_role(discord, new_bot, address, database):
    server = Server(discord)
    manager = server.member(1, MANAGE_SERVER)
    server.owner_id = manager.id
    await new_bot(DATABASE_URL=address).start()
    await (await manager.open("setup")).click("Champion")
    discord.latency = 0.1
    before = set(server.roles)
    await double_tap(manager, "Create a role")
    (role_id,) = set(server.roles) - before
    assert (
        server.roles[role_id] == 0
        and (await guild_store.load(database, server.id)).role_id == role_id
    )
    assert not any("⚠️" in version.screen.text for version in manager.message.history)


async def test_a_hidden_channel_stops_an_award_from_another_shards_process(
    discord, new_bot, address, database
):
    plain, hiding = (Server(discord, number) for number in (1, 3))
    hiding.hidden_id = hiding.id + 9
    today = int(time.time()) // DAY
    for server in (plain, hiding):
        await database.commit(
            guild_store.create(server.id, "en-US", today),
            guild_store.change(
                server.id, role_id=server.role_id, sees_every_channel=int(server is hiding)
            ),
            *ranked(server.id, Ladder.WEEK.on(today - 7), 7, 2048),
        )
    # The first to start runs the scheduler.
    for shard in (0, 1):
        await new_bot(DATABASE_URL=address, SHARD_COUNT=2, SHARD_IDS=shard).start()
        await until_found(database, "meta WHERE name = 'scheduler'")
    await until_found(
        database, f"servers WHERE server_id = {hiding.id} AND role_fault = 'unchecked'"
    )
    await until(lambda: plain.holders)
    assert (plain.holders, hiding.holders) == ({7}, set())


async def test_a_locale_and_channels_that_changed_while_the_bot_was_off_are_followed(
    discord, new_bot, saves
):
    server = Server(discord)
    await saves.commit(
        guild_store.create(server.id, "de", int(time.time()) // DAY),
        guild_store.change(server.id, game_channels=f"404 {server.play_id}"),
    )
    await new_bot().start()
    await until_found(
        saves, f"servers WHERE locale = 'en-US' AND game_channels = '{server.play_id}'"
    )


async def test_a_start_post_overtaken_by_an_early_end_is_edited(discord, new_bot, saves):
    server = Server(discord)
    server.answering.clear()
    await new_bot().start()
    manager = server.member(1, MANAGE_SERVER)
    await manager.command("setup", channel=Channel(server.news_id))
    await manager.open("event")
    await submit_event(manager, await manager.press("Start an event"))
    await until(lambda: server.posts)
    await manager.click("End early")
    await manager.click("End the event")
    await until_found(saves, "announcements WHERE kind = 'event-end' AND claimed_until > 0")
    server.answering.set()
    await until(lambda: "The event has ended." in server.posts[0].screen.text)


async def test_two_processes_and_a_restart_post_once(discord, new_bot, address, database):
    homes = [Server(discord, number) for number in range(20)]
    for number, server in enumerate(homes, start=1):
        await await_morning(database, server, number)
    bots = [
        await new_bot(DATABASE_URL=address, SHARD_COUNT=2, SHARD_IDS=shard).start()
        for shard in (0, 1)
    ]
    await until(lambda: any(server.posts for server in homes))
    # Whichever is posting hands over, in the middle of its round.
    for bot in bots:
        await bot.stop()
        await bot.start()
    await all_delivered(database)
    assert [len(server.posts) for server in homes] == [1] * len(homes)


@pytest.mark.parametrize("is_deleted", [False, True])
async def test_a_post_cut_off_by_a_crash_is_not_made_again(discord, new_bot, saves, is_deleted):
    server = Server(discord)
    server.answering.clear()
    await await_morning(saves, server)
    bot = await new_bot().start()
    await until(lambda: server.posts)
    await bot.stop(signal.SIGKILL)
    server.answering.set()
    server.posts[0].is_deleted = is_deleted
    # As a minute later.
    await saves.commit(
        Statement("UPDATE announcements SET claimed_until = 0"),
        Statement("DELETE FROM meta WHERE name = 'scheduler'"),
    )
    await bot.start()
    await all_delivered(saves)
    assert (len(server.requests), len(server.posts)) == (2, 1)
    assert (await guild_store.load(saves, server.id)).post_fault is None


async def test_an_event_plays_on_the_web_board(discord, new_bot):
    server = Server(discord)
    await new_bot(**web_on()).start()
    manager = await server.member(1, MANAGE_SERVER).open("event")
    await submit_event(manager, await manager.press("Start an event"))
    board = await manager.click("Play")
    async with page_at(await link_of(manager, board.message)) as page:
        assert page.screen["route"] == "event"
        assert page.view["tools"] == {"move": True, "restart": True}
        while page.view["figures"]["score"] == "0":
            await page.move()
        score = page.view["figures"]["score"]
        assert f"🥇 player1 · **{score}**" in (await manager.command("event")).screen.text
        await manager.click("End early")
        await manager.click("End the event")
        await page.move()
        assert page.text.startswith(
            f"Your best in this event is {score}, in place 1.\nThe event has ended."
        )


async def test_a_duel_finished_on_the_web_is_posted_for_everyone(discord, new_bot, saves):
    server = Server(discord)
    await new_bot(**web_on()).start()
    players = [server.member(number) for number in (1, 2)]
    card = (await players[0].command("duel", opponent=players[1])).message
    await players[1].click("Accept", card)
    for player in players:
        board = (await player.click("Play", card)).message
        assert board.is_private
        async with page_at(await link_of(player, board)) as page:
            while not page.view["ending"]:
                await page.move()
    await all_delivered(saves)
    (result,) = server.posts
    assert result.channel_id == server.play_id and not result.is_private
    assert "Rematch" in result.screen.buttons and len(result.files) == 2
