"""What the bot asks for, and who manages a server."""

import discord

from bot.common.errors import Refusal
from bot.i18n.text import say
from cogs._kit.reply import Reply

# Not Manage Roles, which a server gives if it wants a champion's role.
INVITED_WITH = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    embed_links=True,
)


def is_manager(reply: Reply) -> bool:
    permissions = reply.interaction.permissions
    return permissions.manage_guild or permissions.administrator


def managed_guild(reply: Reply, expected: int | None = None) -> int:
    """Checked on every step: a server can open a command to anyone, and roles change."""
    guild_id = reply.actor.guild_id
    if guild_id is None or expected not in (None, guild_id):
        raise Refusal(say("That works only in the server that it is for."))
    if not is_manager(reply):
        raise Refusal(say("That needs the Manage Server permission."))
    return guild_id
