"""The ping role gives no power, and nothing but a start pings it."""

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.common.clock import HOUR
from tests.cogs.event.planning import from_monday, go_to, plan_event, plan_game_night
from tests.cogs.guild.test_setup import deny, edit_role, holders
from tests.cogs.guilds import catch_up, hire, posts, start_event, with_posts

BUTTON = "Pings on/off"


def roles(world):
    return [
        role
        for role in world.env.bot.get_guild(world.server.id).roles
        if role.name == "2048 Events"
    ]


@pytest.fixture
async def pings(world):
    """The manager's card, the channel for posts, and the role."""
    _, news = await with_posts(world)
    card = await world.command(hire(world, "Rolf", manage_roles=True), "event")
    await card.pick("starts: on")
    (role,) = roles(world)
    return card, news, role


@pytest.fixture
async def post(world, pings):
    card, news, _ = pings
    await start_event(world, card.actor)
    await catch_up(world)
    return posts(world, news)[0]


async def press(world, post):
    await world.env.advance_time(5)
    return (await post.click(BUTTON)).text


async def test_a_member_finds_the_button_on_the_card_too(world, pings):
    card = await world.command(world.ada, "event")
    await card.click(BUTTON)
    await world.env.settle()
    assert holders(world, pings[2]) == {world.ada.id}


async def test_only_starts_ping(world, pings):
    card, news, role = pings
    assert not role.mentionable and not role.permissions.value and role.mention in card.text
    friday = await from_monday(world)
    await plan_event(world, card.actor, role.mention, HOUR)
    await plan_game_night(world, card.actor)
    for time in (friday - HOUR, friday - 600, friday, friday + 2 * HOUR):
        await go_to(world, time)
    requests = [each for each in world.env.http_requests if "/channels/" in each.path]
    pinged = [(each.method, each.json["allowed_mentions"].get("roles")) for each in requests]
    assert all(each.json["allowed_mentions"]["parse"] == [] for each in requests)
    assert [ids for method, ids in pinged if method == "POST"] == [
        *(None, None, [role.id], [role.id], None)
    ]
    assert {ids for method, ids in pinged if method == "PATCH"} == {None}
    assert all(BUTTON in notice.screen.buttons for notice in posts(world, news)[:2])


async def test_a_member_takes_it_and_drops_it_and_a_double_tap_counts_once(world, pings, post):
    role = pings[2]
    assert role.mention in post.text
    assert "You will be pinged" in await press(world, post)
    await post.press(BUTTON)
    assert holders(world, role) == {world.ada.id}
    assert "not be pinged" in await press(world, post)
    assert holders(world, role) == set()


@pytest.mark.parametrize("power", ["on the server", "in a channel"])
async def test_a_role_that_has_gained_a_power_can_only_be_dropped(world, pings, post, power):
    card, _, role = pings
    await press(world, post)
    if power == "on the server":
        edit_role(world, role, manage_messages=True)
    else:
        view = discord.Permissions(view_channel=True).value
        staff = world.server.create_text_channel("staff")
        world.env.backend.set_overwrite(staff.id, Overwrite(role.id, 0, view, 0))
    await world.env.settle()
    assert "cannot change that role" in await press(world, post.seen_by(world.ben))
    assert "has gained permissions" in (await world.command(card.actor, "event")).text
    await press(world, post)
    assert holders(world, role) == set()


async def test_turning_it_off_and_on_keeps_its_members(world, pings, post):
    card, _, role = pings
    await press(world, post)
    await card.pick("starts: off")
    assert "turned pings off" in await press(world, post.seen_by(world.ben))
    await card.pick("starts: on")
    assert roles(world) == [role] and holders(world, role) == {world.ada.id}


async def test_deleting_it_turns_pings_off(world, pings):
    card, news, role = pings
    world.env.backend.delete_role(world.server.id, role.id)
    await world.env.settle()
    await start_event(world, card.actor)
    await catch_up(world)
    (start,) = posts(world, news)
    assert "<@&" not in start.text and BUTTON not in start.screen.buttons
    await card.pick("starts: on")
    assert len(roles(world)) == 1


async def test_the_card_says_when_a_ping_would_notify_nobody(world, pings):
    card, news, _ = pings
    assert "⚠️" not in card.text
    deny(world, news, mention_everyone=True)
    await world.env.settle()
    text = (await world.command(card.actor, "event")).text
    assert f"⚠️ In <#{news.id}>, a ping notifies nobody" in text


async def test_turning_it_on_needs_manage_roles(world):
    card = await world.command(hire(world), "event")
    assert "you need **Manage Roles**" in (await card.pick("starts: on")).text
    assert roles(world) == []
