"""The champion's role gives no power that the bot cannot see, and costs nobody a role."""

import re
from functools import partial

import discord
import pytest

from bot.common.clock import DAY
from tests.cogs.challenges import now
from tests.cogs.guild.test_setup import ROLE, chosen, edit_role, holders, with_champion
from tests.cogs.guilds import catch_up, choose, hire, next_monday, next_morning, rank, role_page
from tests.cogs.test_double_taps import harm_done


async def hide_a_channel(world):
    """As Discord shows one to a bot that cannot view it: with this overwrite, and no other."""
    edit_role(world, world.server.me.top_role, manage_roles=True)
    hidden = {world.server.default_role: discord.PermissionOverwrite(view_channel=False)}
    channel = world.server.create_text_channel("staff", overwrites=hidden)
    await world.env.settle()
    return channel


def created(world):
    roles = world.env.bot.get_guild(world.server.id).roles
    return [role for role in roles if role.name == "2048 Champion"]


async def status(world, card):
    return (await role_page(world, card.actor)).text


async def test_one_button_creates_a_role_that_works_beside_hidden_channels(world):
    manager, existing = hire(world, manage_roles=True), world.server.create_role("Staff")
    await hide_a_channel(world)
    await rank(world, "week", world.ada, 500, days_ago=7)
    card = await world.command(manager, "setup", champion=existing)
    assert "Not saved.** The bot cannot view every channel" in card.text and chosen(card) == []

    await card.press("Create a role")
    (role,) = created(world)
    assert role.permissions.value == 0 and chosen(card) == [role.id]
    assert "**Ada** won last week, and is about to get the role." in card.text
    assert "Create a role" not in card.screen.buttons
    # The second half of a double tap, wherever the refusal's going has left this button.
    await world.env.advance_time(0.4)
    await card.press("Turn off")
    await catch_up(world)
    assert holders(world, role) == {world.ada.id}
    text = await status(world, card)
    assert f"**Ada** holds {role.mention}." in text and "about to" not in text
    monday = int(re.search(r"this week's winner <t:(\d+):R>", text)[1])
    await next_monday(world)
    assert 0 <= await now(world) - monday < 60 and monday % DAY == 0
    assert holders(world, role) == set() and "no winner" in await status(world, card)


async def test_the_button_uses_its_role_again_unless_that_has_become_powerful(world):
    card = await role_page(world, hire(world, manage_roles=True))
    for label in ("Create a role", "Turn off", "Create a role"):
        await world.env.advance_time(1)
        await card.press(label)
    (role,) = created(world)
    edit_role(world, role, ban_members=True)
    card = await role_page(world, card.actor)
    await card.press("Create a role")
    (new,) = set(created(world)) - {role}
    assert chosen(card) == [new.id] and "⚠️" not in card.text


async def test_the_button_says_what_keeps_it_from_creating_a_role(world):
    async def answer(manager):
        return (await (await role_page(world, manager)).click("Create a role")).text

    manager = hire(world, manage_roles=True)
    assert "you need **Manage Roles**" in await answer(hire(world, "Jo"))
    for status, code, said in ((400, 30005, "as many roles"), (403, 60003, "two-factor")):
        world.env.inject_error("POST", "/guilds/*/roles", status=status, code=code)
        assert said in await answer(manager)
    card = await role_page(world, manager)
    edit_role(world, world.server.me.top_role, view_channel=True)
    assert "The bot lacks **Manage Roles**" in await answer(manager)
    edit_role(world, world.server.roles["Meg"], manage_roles=True)
    assert "needs the Manage Server" in (await card.click("Create a role")).text
    assert created(world) == []


async def test_a_role_is_not_awarded_while_a_channel_is_hidden(world):
    card, role = await with_champion(world)
    staff = await hide_a_channel(world)
    await rank(world, "week", world.ben, 100)
    await next_monday(world)
    assert holders(world, role) == set()
    card = await role_page(world, card.actor)
    assert "cannot view every channel" in card.text and "Create a role" in card.screen.enabled
    assert "about to" not in card.text
    world.env.backend.delete_channel(staff.id)
    await catch_up(world)
    assert holders(world, role) == {world.ben.id} and "⚠️" not in await status(world, card)


@pytest.mark.parametrize("is_turned_off", [False, True])
async def test_a_winner_who_had_the_role_already_keeps_it(world, is_turned_off):
    manager, role = hire(world, manage_roles=True), world.server.create_role("Regular")
    cy = world.join("Cy", roles=[role])
    await rank(world, "week", cy, 500, days_ago=7)
    await rank(world, "week", world.ben, 500)
    card = await world.command(manager, "setup", champion=role)
    await catch_up(world)
    assert f"**Cy** had {role.mention} before winning it" in await status(world, card)
    if is_turned_off:
        await card.press("Turn off")
    await next_monday(world)
    assert holders(world, role) == ({cy.id} if is_turned_off else {cy.id, world.ben.id})


async def test_a_gift_whose_answer_was_lost_is_still_taken_back(world):
    _, role = await with_champion(world)
    await rank(world, "week", world.ben, 100)
    world.env.inject_error("PUT", "/guilds/*/roles/*", status=503)
    await next_monday(world)
    world.env.backend.add_member_role(world.server.id, world.ben.id, role.id)
    await catch_up(world, 120)
    await next_monday(world)
    assert holders(world, role) == set()


@pytest.mark.parametrize("mended_by", ["manager", "bot"])
async def test_the_card_names_who_still_has_a_replaced_role(world, mended_by):
    card, old = await with_champion(world)
    world.env.inject_error("DELETE", "/guilds/*/roles/*", status=403, code=50013)
    new = world.server.create_role("New")
    await choose(card, ROLE, new)
    await catch_up(world)
    assert holders(world, old) == holders(world, new) == {world.ada.id}
    assert f"could not take {old.mention} back from **Ada**" in await status(world, card)
    if mended_by == "manager":
        world.env.backend.remove_member_role(world.server.id, world.ada.id, old.id)
        world.env.inject_error("DELETE", f"/guilds/*/roles/{old.id}", status=403, code=50013)
    await next_morning(world)
    await catch_up(world)
    assert holders(world, old) == set() and "⚠️" not in await status(world, card)


async def test_a_double_tap_neither_turns_the_new_role_off_nor_creates_one(world, async_browser):
    manager = hire(world, manage_roles=True)
    await rank(world, "week", world.ada, 500, days_ago=7)

    async def card(*, has_role=False):
        card = await role_page(world, manager)
        if has_role != bool(chosen(card)):
            await card.press("Create a role" if has_role else "Turn off")
        await world.env.advance_time(1)
        return card

    journeys = [(card, "Create a role"), (partial(card, has_role=True), "Turn off")]
    assert await harm_done(world, async_browser, manager, journeys) == []
