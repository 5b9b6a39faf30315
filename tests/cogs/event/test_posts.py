"""An event's posts wait for a channel that works, and keep their order."""

import pytest

from bot.common.clock import DAY, HOUR, WEEK
from tests.cogs.event.planning import from_monday, go_to, plan_game_night, posted
from tests.cogs.event.test_event import finish
from tests.cogs.guild.test_setup import deny
from tests.cogs.guilds import catch_up, hire, posts, start_event, with_posts


def kinds(world, channel):
    """Each post's event, and whether it is a result."""
    return [(post.text.split()[2], "won" in post.text) for post in posts(world, channel)]


async def end_early(world, manager):
    card = await world.command(manager, "event")
    await card.press("End early")
    await card.press("End the event")


async def a_few_ticks(world):
    for _ in range(4):
        await catch_up(world, 5)


@pytest.mark.parametrize(("wait", "expected"), [(HOUR, [("Cup", False)]), (DAY, [])])
async def test_choosing_a_channel_posts_the_start_of_an_event_that_is_still_running(
    world, wait, expected
):
    assert "not being posted" in (await start_event(world, hire(world, "Al"))).text
    await catch_up(world)
    await catch_up(world, wait)
    manager, news = await with_posts(world)
    await a_few_ticks(world)
    assert kinds(world, news) == expected
    assert "not being posted" not in (await world.command(manager, "event")).text


async def test_choosing_a_channel_posts_a_lobby_that_is_still_open(world):
    friday = await from_monday(world)
    await plan_game_night(world, hire(world, "Al"))
    await go_to(world, friday - 600)
    _, news = await with_posts(world)
    await catch_up(world)
    assert posted(world, news, "Racers: 0") and len(posts(world, news)) == 1


@pytest.mark.parametrize("command", ["event", "setup"])
async def test_try_again_posts_what_is_still_of_use_in_order(world, command):
    manager, news = await with_posts(world)
    deny(world, news, send_messages=True)
    for name in ("Old", "Last"):
        await start_event(world, manager, name, HOUR)
        await finish(world, world.ada, 3000)
        await catch_up(world)
        await catch_up(world, HOUR)
        await catch_up(world, WEEK if name == "Old" else 0)
    await start_event(world, manager, "Now")
    await a_few_ticks(world)
    warned = (await world.command(manager, "event")).text
    assert "⚠️ Discord refused a post" in warned and "lacks **Send Messages" in warned
    assert "⚠️" not in (await world.command(world.ada, "event")).text

    card = await world.command(manager, command)
    await card.press("Try again")
    assert "⚠️" in card.text and "Try again" in card.screen.buttons
    deny(world, news)
    await world.env.settle()
    await card.press("Try again")
    await a_few_ticks(world)
    assert kinds(world, news) == [("Last", True), ("Now", False)]
    assert "⚠️" not in (await world.command(manager, "event")).text


@pytest.mark.parametrize("was_refused", [False, True])
async def test_a_result_is_posted_before_the_next_start(world, was_refused):
    manager, news = await with_posts(world)
    await start_event(world, manager)
    await catch_up(world)
    await end_early(world, manager)
    if was_refused:
        deny(world, news, send_messages=True)
        await catch_up(world)
        deny(world, news)
    await start_event(world, manager, "Next")
    await a_few_ticks(world)
    assert kinds(world, news) == [("Cup", False), ("Cup", True), ("Next", False)]


async def test_a_result_that_automod_blocks_does_not_hold_up_the_next_start(world):
    manager, news = await with_posts(world)
    await start_event(world, manager)
    await catch_up(world)
    await end_early(world, manager)
    await start_event(world, manager, "Next")
    world.env.inject_error("POST", "/channels/*/messages", status=400, code=200000)
    await catch_up(world)
    await catch_up(world)
    assert kinds(world, news)[1] == ("Next", False)


async def test_results_that_automod_blocks_do_not_stop_all_posts(world):
    manager, news = await with_posts(world)
    world.env.inject_error("POST", "/channels/*/messages", status=400, code=200000, times=4)
    for _ in range(2):
        await start_event(world, manager, "Rude", HOUR)
        await catch_up(world)
        await catch_up(world, 2 * HOUR)
        await a_few_ticks(world)
    settings = await world.env.bot.services.guilds.settings(world.server.id)
    assert settings.post_fault and settings.posts_to == news.id


@pytest.mark.parametrize(
    ("second", "endings"), [("B*", ["Cup", "B*"]), ("Cup", ["#1", "#2"])], ids=["names", "one name"]
)
async def test_two_events_of_one_day_are_told_apart_in_an_inspection(world, second, endings):
    await from_monday(world)
    manager = hire(world)
    for name in ("Cup", second):
        await start_event(world, manager, name)
        await finish(world, world.ada, 3000)
        await end_early(world, manager)
    card = await world.command(manager, "moderate inspect", player=world.ada)
    latest, first = (option["label"] for option in card.screen.menus[0]["options"])
    assert first.startswith("3,000 · Cup · ") and latest.startswith(f"3,000 · {second} · ")
    assert endings[0] in first and endings[1] in latest
    assert second.replace("*", "\\*") + " · " in card.text
