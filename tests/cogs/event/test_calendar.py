"""Events and game nights that start by themselves."""

import pytest

from bot.common.clock import DAY, HOUR, WEEK
from bot.features.calendar.service import MOST_PLANS
from tests.cogs.challenges import erase, now
from tests.cogs.event.planning import (
    FRIDAY,
    SATURDAY,
    from_monday,
    go_to,
    plan_event,
    plan_game_night,
    posted,
)
from tests.cogs.guild.test_setup import deny
from tests.cogs.guilds import catch_up, hire, posts, start_event, with_posts
from tests.rig import arrange

BEGUN, LOBBY = "An event has begun", "Racers:"


@pytest.fixture
async def friday(world):
    return await from_monday(world)


@pytest.fixture
async def server(world, friday):
    return await with_posts(world)


async def allow_games_in(world, *channels):
    manager = arrange.actor(guild_id=world.server.id, time=await now(world))
    ids = [channel.id for channel in channels]
    await world.env.bot.services.guilds.choose_game_channels(manager, "en-US", ids)


async def test_a_weekly_event_is_announced_and_starts_each_week(world, friday, server):
    manager, news = server
    card = await plan_event(world, manager, weekly=True)
    entry = f"<t:{friday}:F> · Lasts 3 hours · Every week"
    seen = await world.command(world.ada, "event")
    assert f"**🎪 Cup**\n-# {entry}" in card.text and entry in seen.text
    assert not seen.screen.buttons and not seen.screen.menus
    await go_to(world, friday - 1)
    (notice,) = posts(world, news)
    assert f"**🎪 Cup** · <t:{friday}:R>\n{entry}" in notice.text
    await go_to(world, friday)
    (start,) = posted(world, news, BEGUN)
    assert f"<t:{friday + 3 * HOUR}:R>" in start.text
    assert f"<t:{friday + WEEK}:F>" in (await start.click("Standings")).text

    await go_to(world, friday + WEEK - DAY - HOUR * 2)
    # A start of the bot brings forward whatever seems to be due too far ahead.
    await world.restart()
    await catch_up(world, HOUR)
    assert len(posts(world, news)) == 3
    await go_to(world, friday + WEEK - DAY)
    assert f"<t:{friday + WEEK}:F>" in posts(world, news)[3].text
    await go_to(world, friday + WEEK)
    assert BEGUN in posts(world, news)[4].text


@pytest.mark.parametrize("weekly", [False, True])
@pytest.mark.parametrize(
    ("late", "starts"), [(HOUR, True), (3 * HOUR - 60, False), (2 * WEEK + HOUR, "if weekly")]
)
async def test_after_downtime_only_what_is_still_on_starts(
    world, friday, server, weekly, late, starts
):
    manager, news = server
    await plan_event(world, manager, weekly=weekly)
    await go_to(world, friday + late)
    await catch_up(world)
    latest = friday + late // WEEK * WEEK
    deadlines = [ends_at for (ends_at,) in await world.database.fetch("SELECT ends_at FROM events")]
    assert deadlines == [latest + 3 * HOUR] * (weekly if starts == "if weekly" else starts)
    assert len(posts(world, news)) == len(deadlines)
    plans = await world.env.bot.services.calendar.coming(world.server.id)
    assert [plan.starts_at for plan in plans] == [latest + WEEK] * weekly


async def test_a_week_long_weekly_event_posts_its_result_before_its_next_start(
    world, friday, server
):
    manager, news = server
    await plan_event(world, manager, seconds=WEEK, weekly=True)
    for time in (friday, friday + WEEK, friday + WEEK + 15, friday + WEEK + 20):
        await go_to(world, time)
    _, result, start = posts(world, news)
    assert "Nobody won" in result.text and BEGUN in start.text


async def test_taking_a_plan_off_asks_first_and_corrects_its_notice(world, friday, server):
    manager, news = server
    card = await plan_event(world, manager, weekly=True)
    stale = await world.command(manager, "event")
    await catch_up(world)
    await card.pick("Friday 20:00 UTC · Cup")
    assert "Take this off the calendar?" in card.text
    await card.press("Take it off")
    await stale.pick("Cup")
    assert "Cup" not in card.text + stale.text
    await go_to(world, friday)
    (notice,) = posts(world, news)
    assert notice.text == "### 🎪 Cup\nThis was taken off the calendar."
    assert not await world.database.fetch("SELECT 1 FROM plans UNION SELECT 1 FROM events")


async def test_what_would_overlap_is_refused(world, friday):
    manager = hire(world)
    card = await plan_event(world, manager, seconds=DAY, weekly=True)
    assert "⚠️ The calendar needs a channel" in card.text
    in_the_way = f"overlap **Cup**, which starts <t:{friday}:F>"
    assert in_the_way in (await plan_event(world, manager, "B", at=(SATURDAY, 19))).text
    assert in_the_way in (await start_event(world, manager, "B", WEEK)).text
    assert "🎪 B" in (await plan_event(world, manager, "B", at=(SATURDAY, 20))).text
    assert "needs a name" in (await plan_event(world, manager, " ", at=(2, 0))).text
    await start_event(world, manager, "Now", 3 * DAY)
    assert "**Now** is running until" in (await plan_event(world, manager, "C", at=(2, 0))).text
    assert "Game night" in (await plan_game_night(world, manager)).text
    assert "at that time already" in (await plan_game_night(world, manager)).text
    await go_to(world, friday - 300)
    assert "at that time already" in (await plan_game_night(world, manager)).text


async def test_a_full_calendar_of_long_names_fits_the_card(world, friday):
    manager, name = hire(world), "@" * 50
    for _ in range(5):
        await start_event(world, manager, name, HOUR)
        await catch_up(world, HOUR)
    for hour in range(MOST_PLANS):
        card = await plan_event(world, manager, name, HOUR, (FRIDAY, hour), weekly=True)
    assert card.text.count("\\@\u200b" * 50) == 5 + MOST_PLANS
    assert "calendar is full" in (await plan_game_night(world, manager)).text


async def test_a_game_night_from_its_lobby_to_its_result(world, friday, server):
    manager, news = server
    await plan_game_night(world, manager)
    await go_to(world, friday - 601)
    assert not posted(world, news, LOBBY)
    # A player's race in that channel does not hold it up.
    await world.command(world.ben, "race", news)
    await go_to(world, friday - 600)
    (card,) = posted(world, news, "### 🏁 Game night: Race to 256")
    assert f"Starts <t:{friday}:R>." in card.text and "Start" not in card.screen.buttons
    for player in (world.ada, world.ben):
        assert "You are in" in (await card.seen_by(player).click("Join")).text
    assert "Manage Server" in (await card.click("Cancel")).text
    await catch_up(world)
    assert "Ada, Ben" in card.text
    await go_to(world, friday)
    await (await card.click("My board")).move(3)
    await catch_up(world, 310)
    assert "The race is over." in card.text and (await card.upload()).startswith(b"GIF")
    assert all(each.token for each in await world.env.bot.services.races.cards())
    assert "Start" in (await card.click("Race again")).screen.enabled


@pytest.mark.parametrize("ending", ["Nobody joined this race.", "This race was cancelled."])
async def test_a_game_night_with_nobody_in_it_leaves_only_its_card(world, friday, server, ending):
    manager, news = server
    await plan_game_night(world, manager)
    await go_to(world, friday - 600)
    (card,) = posted(world, news, LOBBY)
    if "cancelled" in ending:
        await card.seen_by(manager).press("Cancel")
    await go_to(world, friday)
    assert ending in card.text and not card.screen.buttons
    assert not await world.database.fetch("SELECT 1 FROM races")


async def test_a_lobby_outlasts_the_erase_of_its_only_racer(world, friday, server):
    manager, news = server
    await plan_game_night(world, manager)
    await go_to(world, friday - 600)
    (card,) = posted(world, news, LOBBY)
    await card.press("Join")
    await erase(world, world.ada)
    await card.seen_by(world.ben).press("Join")
    await catch_up(world)
    assert card.text.endswith("**Racers: 1 of 25**\nBen")


@pytest.mark.parametrize(("late", "opens"), [(-300, 0), (60, 180), (300, None)])
async def test_a_late_lobby_leaves_time_to_join_unless_the_race_would_be_over(
    world, friday, server, late, opens
):
    manager, news = server
    await plan_game_night(world, manager)
    await go_to(world, friday + late)
    starts = [post.text.splitlines()[2] for post in posts(world, news)]
    assert starts == ([] if opens is None else [f"Starts <t:{friday + opens}:R>."])


@pytest.mark.parametrize("is_refused", [False, True])
async def test_a_lobby_goes_to_a_game_channel_unless_that_refuses_it(
    world, friday, server, is_refused
):
    manager, news = server
    games = world.server.create_text_channel("games")
    await allow_games_in(world, games)
    if is_refused:
        deny(world, games, send_messages=True)
    await world.env.settle()
    card = await plan_game_night(world, manager)
    assert (f"In <#{games.id}>, the bot lacks" in card.text) is is_refused
    await go_to(world, friday - 600)
    lobbies = [len(posted(world, channel, LOBBY)) for channel in (games, news)]
    assert lobbies == [not is_refused, is_refused]


async def test_with_posts_off_no_lobby_goes_to_a_game_channel(world, friday, server):
    manager, _ = server
    games = world.server.create_text_channel("games")
    await allow_games_in(world, games)
    await plan_game_night(world, manager)
    await (await world.command(manager, "setup")).press("Turn off")
    await go_to(world, friday - 600)
    assert posted(world, games, LOBBY) == []
