"""/setup, as a manager uses it."""

from functools import partial

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.game import guild_store
from cogs.guild.buttons import Page
from tests.cogs.challenges import erase
from tests.cogs.conftest import Chat
from tests.cogs.guilds import (
    catch_up,
    choose,
    hire,
    next_monday,
    next_morning,
    posts,
    rank,
    role_page,
    turn_to,
    with_posts,
)
from tests.cogs.phone import phone_of
from tests.cogs.test_double_taps import harm_done

CHANNEL, ROLE, GAME_CHANNELS = range(3)


def chosen(card):
    pickers = [part for part in card.screen.parts if part["type"] in (6, 8)]
    return [int(each["id"]) for part in pickers for each in part.get("default_values", ())]


def deny(world, channel, **permissions):
    denied = discord.Permissions(**permissions).value
    overwrite = Overwrite(world.env.bot.user.id, 1, 0, denied)
    world.env.backend.set_overwrite(channel.id, overwrite)


def holders(world, role):
    members = world.env.backend.get_guild(world.server.id).members
    return {player_id for player_id, member in members.items() if role.id in member.role_ids}


def edit_role(world, role, **permissions):
    changes = {"permissions": discord.Permissions(**permissions).value}
    world.env.backend.edit_role(world.server.id, role.id, changes)


async def with_champion(world):
    """Ada won last week, and holds the role."""
    manager = hire(world, manage_roles=True)
    role = world.server.create_role("Champion")
    await world.command(world.ada, "2048")
    await rank(world, "week", world.ada, 500, days_ago=7)
    card = await world.command(manager, "setup", champion=role)
    await catch_up(world)
    assert holders(world, role) == {world.ada.id}
    return card, role


async def test_a_channel_is_chosen_changed_and_turned_off(world):
    manager, news = hire(world), world.server.create_text_channel("news")
    card = await world.command(manager, "setup")
    assert card.is_private and chosen(card) == [] and "Turn off" not in card.screen.buttons
    card = Chat(manager, (await manager.slash(world.channel, "setup", channel=news)).response)
    assert chosen(card) == [news.id]
    await choose(card, CHANNEL, world.channel)
    assert chosen(card) == [world.channel.id] and "⚠️" not in card.text
    await choose(card, CHANNEL)
    assert chosen(card) == []
    await choose(card, CHANNEL, news)
    await world.env.advance_time(1)
    await card.press("Turn off")
    assert chosen(card) == chosen(await world.command(manager, "setup")) == []


@pytest.mark.parametrize(
    ("denied", "named"),
    [
        ("view_channel", "View Channel, Send Messages and Attach Files"),
        ("send_messages", "Send Messages and Attach Files"),
        ("attach_files", "Attach Files"),
    ],
)
async def test_a_channel_that_the_bot_cannot_post_in_is_refused(world, denied, named):
    manager, news = await with_posts(world)
    closed = world.server.create_text_channel("closed")
    deny(world, closed, **{denied: True})
    card = await choose(await world.command(manager, "setup"), CHANNEL, closed)
    assert f"Not saved.** In {closed.mention}, the bot lacks **{named}**. Open" in card.text
    assert chosen(card) == [news.id]


async def test_a_closed_channel_is_given_up_until_the_manager_tries_again(world):
    manager, news = await with_posts(world)
    deny(world, news, send_messages=True)
    tries = []
    for _ in range(4):
        await rank(world, "daily", world.ada, 700)
        await next_morning(world)
        tries.append(sum(str(news.id) in request.path for request in world.env.http_requests))
    assert tries == [1, 2, 3, 3]
    card = await world.command(manager, "setup")
    await card.press("Try again")
    for words in ("had no permission", "has stopped posting", "lacks **Send Messages"):
        assert words in card.text
    world.env.backend.delete_overwrite(news.id, world.env.bot.user.id)
    await world.env.settle()
    await card.press("Try again")
    assert "⚠️" not in card.text
    await rank(world, "daily", world.ada, 700)
    await next_morning(world)
    assert len(posts(world, news)) == 1


async def test_a_deleted_channel_or_role_is_said_to_be_gone(world):
    card, role = await with_champion(world)
    news = world.server.create_text_channel("news")
    await choose(card, CHANNEL, news)
    world.env.backend.delete_channel(news.id)
    world.env.backend.delete_role(world.server.id, role.id)
    await world.env.settle()
    card = await world.command(card.actor, "setup")
    assert "The channel was deleted" in card.text and chosen(card) == []
    await card.press("⚠️ Champion")
    assert "The role was deleted" in card.text and chosen(card) == []
    assert "⚠️ Posts" in card.screen.buttons


async def test_the_role_follows_each_weeks_winner_and_is_taken_back_when_turned_off(world):
    card, role = await with_champion(world)
    await rank(world, "week", world.ada, 100)
    await rank(world, "week", world.ben, 200)
    await next_monday(world)
    assert holders(world, role) == {world.ben.id}
    await next_monday(world)
    assert holders(world, role) == set()
    await rank(world, "week", world.ada, 100)
    await next_monday(world)
    other = world.server.create_role("Winner")
    card = await world.command(card.actor, "setup", champion=other)
    await catch_up(world)
    assert (holders(world, role), holders(world, other)) == (set(), {world.ada.id})
    await card.press("Turn off")
    await catch_up(world)
    assert holders(world, other) == set()


async def test_whoever_picks_the_role_needs_manage_roles_and_a_higher_role(world):
    above = world.server.create_role("Above")
    manager, junior = hire(world, manage_roles=True), hire(world, "Jo")
    below = world.server.create_role("Below")
    for picker, role in ((manager, above), (manager, world.server.roles["Meg"]), (junior, below)):
        card = await choose(await world.command(picker, "setup"), ROLE, role)
        assert "you need **Manage Roles** and a role of your own above it" in card.text
        assert chosen(card) == []
    assert chosen(await world.command(manager, "setup", champion=below)) == [below.id]


@pytest.mark.parametrize(
    "power", ["administrator", "manage_nicknames", "view_audit_log", "move_members", "pin_messages"]
)
async def test_a_powerful_role_is_refused(world, power):
    manager = hire(world, manage_roles=True)
    role = world.server.create_role("Staff", permissions=discord.Permissions(**{power: True}))
    card = await world.command(manager, "setup", champion=role)
    assert "has powerful permissions" in card.text and chosen(card) == []


async def test_a_role_with_power_in_one_channel_is_refused_and_one_with_a_lounge_is_not(world):
    manager, role = hire(world, manage_roles=True), world.server.create_role("Champion")
    lounge = discord.PermissionOverwrite(view_channel=True, send_messages=True)
    world.server.create_text_channel("lounge", overwrites={role: lounge})
    assert "Not saved" not in (await world.command(manager, "setup", champion=role)).text
    moderated = discord.PermissionOverwrite(manage_messages=True)
    world.server.create_text_channel("moderated", overwrites={role: moderated})
    assert "Not saved" in (await world.command(manager, "setup", champion=role)).text


@pytest.mark.parametrize("where", ["server", "channel"])
async def test_a_role_that_has_become_powerful_is_not_given_even_to_its_holder(world, where):
    card, role = await with_champion(world)
    if where == "server":
        edit_role(world, role, ban_members=True)
    else:
        overwrite = discord.PermissionOverwrite(manage_messages=True)
        world.server.create_text_channel("moderated", overwrites={role: overwrite})
    await rank(world, "week", world.ada, 100)
    await next_monday(world)
    assert holders(world, role) == set()
    assert "has powerful permissions" in (await role_page(world, card.actor)).text


async def test_the_bot_says_what_it_needs_to_give_a_role(world):
    high = world.server.create_role("High", position=50)
    top = world.server.create_role(
        "Top", permissions=discord.Permissions(administrator=True), position=60
    )
    manager, low = world.join("Meg", roles=[top]), world.server.create_role("Low")

    async def answer(role):
        return (await world.command(manager, "setup", champion=role)).text

    assert f"The bot's role must be above {high.mention}" in await answer(high)
    assert "lets no bot give that role" in await answer(world.server.default_role)
    edit_role(world, world.server.me.top_role, view_channel=True)
    assert "The bot lacks **Manage Roles**" in await answer(low)


async def test_a_role_that_was_refused_is_given_when_the_manager_tries_again(world):
    card, role = await with_champion(world)
    await rank(world, "week", world.ben, 100)
    world.env.inject_error("DELETE", "/guilds/*/roles/*", status=403, code=50013)
    await next_monday(world)
    assert holders(world, role) == {world.ada.id}
    card = await role_page(world, card.actor)
    assert "could not give the role or take it back" in card.text
    await card.press("Try again")
    await catch_up(world)
    assert holders(world, role) == {world.ben.id}
    assert "⚠️" not in (await role_page(world, card.actor)).text


async def test_a_card_stops_working_for_someone_who_is_no_longer_a_manager(world):
    card, role = await with_champion(world)
    posts_page, channels, language = [
        await turn_to(await world.command(card.actor, "setup"), page)
        for page in ("posts", "channels", "language")
    ]
    edit_role(world, world.server.roles["Meg"], manage_roles=True)
    await world.env.settle()
    answers = [
        await card.click("Turn off"),
        await card.click("Posts"),
        await language.pick("English"),
        await posts_page.pick("14:00"),
        await choose(posts_page, CHANNEL, world.channel),
        await choose(channels, GAME_CHANNELS, world.channel),
        await choose(card, ROLE, role),
    ]
    assert {answer.text for answer in answers} == {"That needs the Manage Server permission."}
    server = await world.env.bot.services.guilds.settings(world.server.id)
    assert (server.role_id, server.channel_id, server.language) == (role.id, None, None)
    assert (server.post_hour, server.game_channels) == (0, ())


@pytest.mark.parametrize("is_refused", [False, True])
async def test_a_champion_who_erases_their_data_loses_the_role_and_is_forgotten(world, is_refused):
    _, role = await with_champion(world)
    if is_refused:
        world.env.inject_error("DELETE", "/guilds/*/roles/*", status=403, code=50013)
    await erase(world, world.ada)
    await catch_up(world)
    assert bool(holders(world, role)) == is_refused
    ((kept,),) = await world.database.fetch("SELECT champion_player_id FROM servers")
    assert kept is None


async def test_the_role_passes_on_when_its_holders_scores_are_removed(world):
    card, role = await with_champion(world)
    await rank(world, "week", world.ben, 100, days_ago=7)
    question = await world.command(card.actor, "moderate remove", player=world.ada)
    await question.press(question.screen.enabled[0])
    await catch_up(world)
    assert holders(world, role) == {world.ben.id}


async def test_a_removed_champion_loses_the_role_once_the_bot_may_take_it(world):
    card, role = await with_champion(world)
    world.env.inject_error("DELETE", "/guilds/*/roles/*", status=403, code=50013)
    await (await world.command(card.actor, "moderate ban", player=world.ada)).press("Ban player")
    await catch_up(world)
    assert holders(world, role) == {world.ada.id}
    await (await role_page(world, card.actor)).press("Try again")
    await catch_up(world)
    assert holders(world, role) == set()


async def test_a_fault_of_the_role_is_not_shown_after_its_week(world):
    card, _ = await with_champion(world)
    await rank(world, "week", world.ben, 100)
    world.env.inject_error("PUT", "/guilds/*/roles/*", status=404, code=10007)
    await next_monday(world)
    assert "the winner had left" in (await role_page(world, card.actor)).text
    await next_monday(world)
    assert "⚠️" not in (await role_page(world, card.actor)).text


async def test_a_double_tap_on_try_again_turns_nothing_off(world, async_browser):
    card, _ = await with_champion(world)
    await choose(card, CHANNEL, world.channel)

    async def showing(**faults):
        await world.database.commit(guild_store.change(world.server.id, **faults))
        page = "champion" if "role_fault" in faults else "posts"
        return await turn_to(await world.command(card.actor, "setup"), page)

    states = [{"post_fault": "forbidden", "refusals": refusals} for refusals in (1, 3)]
    states += [{"role_fault": fault} for fault in ("forbidden", "member-left", "two-factor")]
    journeys = [(partial(showing, **state), "Try again") for state in states]
    assert await harm_done(world, async_browser, card.actor, journeys) == []


async def test_each_page_fits_a_phone_and_a_double_tap_on_its_tab_changes_nothing(
    world, async_browser
):
    manager, _ = await with_posts(world)
    await world.command(manager, "setup", hour=14)

    async def showing(page):
        return await turn_to(await world.command(manager, "setup"), page)

    cards = [await showing(page) for page in Page]
    async with phone_of(world, async_browser, manager) as phone:
        await phone.resize(360)
        heights = [(await phone.buttons(card))[0] for card in cards]
    assert max(heights) <= 640
    journeys = [(partial(showing, page), "Champion") for page in ("posts", "channels", "language")]
    assert await harm_done(world, async_browser, manager, journeys) == []
