"""What keeps a server's ping role from being given, or from notifying anyone."""

import discord

from bot.i18n.text import say
from cogs._kit.obstacles import assigning_obstacle


def has_powers(role: discord.Role) -> bool:
    """Anyone can take it, so it may allow nothing at all, not even the view of a channel."""
    beyond_everyone = role.permissions.value & ~role.guild.default_role.permissions.value
    overwrites = (channel.overwrites_for(role) for channel in role.guild.channels)
    return bool(beyond_everyone) or any(each.pair()[0].value for each in overwrites)


def giving_obstacle(role: discord.Role) -> str | None:
    if has_powers(role):
        return say(
            "{role} has gained permissions, on the server or in a channel, so the bot gives it to "
            "nobody. Remove them, or delete the role and turn pings on again.",
            role=role.mention,
        )
    return assigning_obstacle(role)


def pinging_obstacle(role: discord.Role, channel_id: int) -> str | None:
    """The bot does not make the role mentionable, as every member could then ping it."""
    channel = role.guild.get_channel(channel_id)
    if not channel or role.mentionable or channel.permissions_for(role.guild.me).mention_everyone:
        return None
    # Translators: the permission's name is Discord's own.
    return say(
        "In {channel}, a ping notifies nobody. Open that channel's settings, then Permissions, "
        "add the bot and allow **Mention @everyone, @here, and All Roles**.",
        channel=channel.mention,
    )
