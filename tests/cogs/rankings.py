"""Getting on to a server's rankings, and reading them."""

import discord

PAIR = "64 64 0 0/0 0 0 0/0 0 0 0/0 0 0 0"


async def score(world, actor, total, channel=None):
    board = await world.game(actor, PAIR, channel, score=total - 128)
    await board.press("⬅️")
    return board


async def ranking(world, actor, ladder=None, channel=None):
    board = await world.command(actor, "leaderboard", channel)
    return (await board.pick(ladder) if ladder else board).text


def manager(world):
    role = world.server.create_role("Mod", permissions=discord.Permissions(manage_guild=True))
    return world.join("Mo", roles=[role]), role


def rename(world, member, name):
    world.env.backend.get_member(world.server.id, member.id).nick = name
