"""The hour at which a server hears its results."""

import re

from bot.common.clock import DAY, HOUR
from tests.cogs.challenges import now
from tests.cogs.guild.test_setup import CHANNEL, holders, with_champion
from tests.cogs.guilds import catch_up, choose, next_monday, next_morning, posts, rank, with_posts


async def at_hour(world, hour):
    await catch_up(world, (hour * HOUR + 30 - await now(world)) % DAY)


def due_at(card):
    return int(re.search(r"due <t:(\d+):R>", card.text)[1])


async def test_results_wait_for_the_hour_that_the_card_confirms(world):
    manager, news = await with_posts(world)
    await next_morning(world)
    await rank(world, "daily", world.ada, 700)
    card = await world.command(manager, "setup", hour=14)
    expected = (await now(world) // DAY + 1) * DAY + 14 * HOUR
    assert f"That is <t:{expected}:t>, your time." in card.text and due_at(card) == expected
    await next_morning(world)
    await rank(world, "daily", world.ben, 701)
    await catch_up(world, expected - 5 - await now(world))
    assert posts(world, news) == []
    await catch_up(world)
    (post,) = posts(world, news)
    assert "Ada" in post.text and "Ben" not in post.text
    assert f"Deadline: <t:{expected + 10 * HOUR}:R>" in post.text


async def test_changing_the_hour_on_the_day_neither_repeats_nor_loses_a_post(world):
    manager, news = await with_posts(world)
    card = await world.command(manager, "setup")
    await rank(world, "daily", world.ada, 700)
    await next_morning(world)
    await rank(world, "daily", world.ada, 701)
    await card.pick("14:00")
    await at_hour(world, 14)
    assert len(posts(world, news)) == 1
    await at_hour(world, 10)
    await card.pick("08:00")
    assert "due now" in card.text and len(posts(world, news)) == 1
    await catch_up(world)
    assert len(posts(world, news)) == 2


async def test_a_post_that_failed_waits_for_a_later_hour(world):
    manager, news = await with_posts(world)
    await rank(world, "daily", world.ada, 700)
    world.env.inject_error("POST", "/channels/*/messages", status=503)
    await next_morning(world)
    await world.command(manager, "setup", hour=9)
    await catch_up(world, 120)
    assert posts(world, news) == []
    await at_hour(world, 9)
    assert len(posts(world, news)) == 1


async def test_several_options_are_all_saved_and_a_refused_role_opens_its_page(world):
    card, role = await with_champion(world)
    both = await world.command(card.actor, "setup", champion=role, hour=5)
    assert "your time" in both.text and "Champion's role" not in both.text
    refused = await world.command(card.actor, "setup", champion=world.server.default_role, hour=6)
    assert "Not saved" in refused.text and "Champion's role" in refused.text
    saved = await world.env.bot.services.guilds.settings(world.server.id)
    assert (saved.post_hour, saved.role_id) == (6, role.id)


async def champion_and_posts(world):
    card, role = await with_champion(world)
    news = world.server.create_text_channel("news")
    await choose(card, CHANNEL, news)
    await rank(world, "week", world.ben, 100)
    return card, role, news


async def test_the_role_passes_at_midnight_and_its_winner_is_named_at_the_hour(world):
    card, role, news = await champion_and_posts(world)
    await card.pick("23:00")
    await next_monday(world)
    assert holders(world, role) == {world.ben.id} and posts(world, news) == []
    await at_hour(world, 23)
    (post,) = posts(world, news)
    assert "Last week's winner\n**Ben**" in post.text


async def test_a_post_that_fails_on_a_monday_does_not_hold_up_the_role(world):
    _, role, news = await champion_and_posts(world)
    world.env.inject_error("POST", "/channels/*/messages", status=503)
    await next_monday(world)
    assert holders(world, role) == {world.ben.id} and posts(world, news) == []


async def test_nor_does_the_role_hold_up_the_post(world):
    _, role, news = await champion_and_posts(world)
    world.env.inject_error("DELETE", "/guilds/*/roles/*", status=503)
    await next_monday(world)
    assert holders(world, role) == {world.ada.id} and len(posts(world, news)) == 1
