"""What a manager may do in a server, and what the bot may. Each obstacle says how to remove it."""

from collections.abc import Iterable

import discord

from bot.common.marks import N_
from bot.i18n.text import listed, say

_FOR_POSTS = {
    # Translators: the name of a permission, as Discord has it.
    "view_channel": N_("View Channel"),
    # Translators: the name of a permission, as Discord has it.
    "send_messages": N_("Send Messages"),
    # Translators: the name of a permission, as Discord has it.
    "attach_files": N_("Attach Files"),
}
# Listed this way round, so that a permission which Discord adds counts as powerful.
_HARMLESS = discord.Permissions(
    view_channel=True,
    read_message_history=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    create_private_threads=True,
    send_voice_messages=True,
    send_polls=True,
    embed_links=True,
    attach_files=True,
    add_reactions=True,
    use_external_emojis=True,
    use_external_stickers=True,
    use_application_commands=True,
    use_embedded_activities=True,
    change_nickname=True,
    connect=True,
    speak=True,
    stream=True,
    request_to_speak=True,
    use_voice_activation=True,
    use_soundboard=True,
    use_external_sounds=True,
)


def channel_obstacle(guild: discord.Guild, channel_id: int) -> str | None:
    channel = guild.get_channel(channel_id)
    if channel is None:
        return say("That channel is gone. Choose another.")
    has = channel.permissions_for(guild.me)
    if missing := [say(name) for flag, name in _FOR_POSTS.items() if not getattr(has, flag)]:
        # Translators: {permissions} is such as "Send Messages". The rest are Discord's own menus.
        return say(
            "In {channel}, the bot lacks **{permissions}**. Open that channel's settings, then "
            "Permissions, add the bot and allow what it lacks.",
            channel=channel.mention,
            permissions=listed(missing),
        )
    return None


def is_powerful(role: discord.Role, channels: Iterable[discord.abc.GuildChannel]) -> bool:
    """Whether it lets its holder do more than take part, on the server or in any channel."""
    granted = role.permissions.value & ~role.guild.default_role.permissions.value
    for channel in channels:
        granted |= channel.overwrites_for(role).pair()[0].value
    return bool(granted & ~_HARMLESS.value)


def sees_every_channel(guild: discord.Guild) -> bool:
    """Discord does not tell a bot what a role may do in a channel that the bot cannot view."""
    return all(channel.permissions_for(guild.me).view_channel for channel in guild.channels)


def _bots_obstacle(guild: discord.Guild) -> str | None:
    if guild.me.guild_permissions.manage_roles:
        return None
    return say(
        "The bot lacks **Manage Roles**. Open Server Settings, then Roles, and allow it for "
        "the bot's role."
    )


def creation_obstacle(guild: discord.Guild, manager: discord.Member) -> str | None:
    if not manager.guild_permissions.manage_roles:
        return say("To create a role, you need **Manage Roles**.")
    return _bots_obstacle(guild)


def role_obstacle(guild: discord.Guild, role_id: int, own_role_id: int | None) -> str | None:
    """The bot's own role began with no permission in any channel, so hidden ones are no bar."""
    role = guild.get_role(role_id)
    if role is None:
        return say("That role is gone. Choose another.")
    if role.is_default() or role.managed:
        return say("Discord lets no bot give that role. Make a new role for the champion.")
    if is_powerful(role, guild.channels):
        return say(
            "{role} has powerful permissions, on the server or in a channel, so it cannot be a "
            "prize. Choose a role that has none.",
            role=role.mention,
        )
    if role_id != own_role_id and not sees_every_channel(guild):
        # Translators: Create a role is a button.
        return say(
            "The bot cannot view every channel, so it cannot check what {role} allows in them. "
            "Press **Create a role** for one that allows nothing.",
            role=role.mention,
        )
    return assigning_obstacle(role)


def assigning_obstacle(role: discord.Role) -> str | None:
    if obstacle := _bots_obstacle(role.guild):
        return obstacle
    if not role.is_assignable():
        return say(
            "The bot's role must be above {role}. Open Server Settings, then Roles, and drag it "
            "higher.",
            role=role.mention,
        )
    return None


def picker_obstacle(guild: discord.Guild, picker: discord.Member, role_id: int) -> str | None:
    """Nobody may offer, and then win, a role that they could not have given themselves."""
    role = guild.get_role(role_id)
    is_above = role is None or picker.top_role > role
    if picker.id == guild.owner_id or (picker.guild_permissions.manage_roles and is_above):
        return None
    return say("To choose that role, you need **Manage Roles** and a role of your own above it.")
