"""Being a server's manager."""

import discord
from simcord import ResponseMessage

from bot.common.clock import DAY
from bot.features.daily import store as dailies
from bot.game.ladders import Ladder
from tests.cogs.challenges import now, tick
from tests.cogs.conftest import Chat
from tests.rig.servers import ranked


def hire(world, name="Meg", **more):
    """A member with Manage Server, through a role below those made so far, and above later ones."""
    permissions = discord.Permissions(manage_guild=True, **more)
    return world.join(name, roles=[world.server.create_role(name, permissions=permissions)])


async def with_posts(world):
    """A manager, and the channel that they have chosen."""
    manager, news = hire(world), world.server.create_text_channel("news")
    await world.env.settle()
    await choose(await world.command(manager, "setup"), 0, news)
    return manager, news


async def turn_to(card, page):
    await card.actor.click(card.message, custom_id=f"2048:setup-page:{page}")
    return card


async def role_page(world, manager):
    card = await turn_to(await world.command(manager, "setup"), "champion")
    # Any sooner, a press would be the second half of a double tap.
    await world.env.advance_time(1)
    return card


async def choose(card, index, *picked):
    """Pick the channel for posts, the role or the game channels, or clear the choice."""
    page, verb = (("posts", "channel"), ("champion", "role"), ("channels", "game-channels"))[index]
    if not any(part.get("custom_id") == f"2048:{verb}" for part in card.screen.parts):
        await turn_to(card, page)
    result = await card.actor.select(card.message, picked, custom_id=f"2048:{verb}")
    return Chat(card.actor, result.response)


async def start_event(world, manager, name="Cup", seconds=DAY):
    card = await world.command(manager, "event")
    modal = await card.press("Start an event")
    result = await manager.submit_modal(modal, {"name": name, "seconds": [str(seconds)]})
    return Chat(manager, result.response)


def posts(world, channel):
    stored = world.env.backend.messages[channel.id]
    public = [ResponseMessage(world.env, stored[message.id]) for message in channel.history()]
    return [Chat(world.ada, message) for message in public]


async def catch_up(world, seconds=30):
    await world.env.advance_time(seconds)
    await tick(world)
    await world.env.settle()


async def next_morning(world, days=1):
    await catch_up(world, days * DAY - await now(world) % DAY + 30)


async def next_monday(world):
    await next_morning(world, 7 - (await now(world) // DAY + 3) % 7)


async def rank(world, ladder, player, score, days_ago=0):
    stored = Ladder(ladder).on(await now(world) // DAY - days_ago)
    await world.database.commit(*ranked(world.server.id, stored, player.id, score, player.name))


async def set_par(world, points, days_ago=0):
    await world.database.commit(dailies.add_par(await now(world) // DAY - days_ago, points))
