"""The card of a server's settings."""

import discord
from discord import ButtonStyle, ChannelType, ComponentType

from bot.common.marks import N_
from bot.features.guilds.champions import RoleStatus
from bot.game.guild_models import Fault, GuildSettings, Hold
from bot.i18n.language import languages
from bot.i18n.markup import from_now, plain
from bot.i18n.text import say
from cogs._kit.cards import GOLD, RED, Card, Part
from cogs._kit.components import Component, button, link_button, menu, row
from cogs._kit.custom_ids import CustomId
from cogs._kit.permissions import INVITED_WITH
from cogs.guild.buttons import (
    CreateRole,
    PickChannel,
    PickRecords,
    PickRole,
    PickServerLanguage,
    RetryPosts,
    RetryRole,
    StopPosts,
    StopRole,
)
from cogs.guild.permissions import channel_obstacle, role_obstacle

AS_DISCORD = "discord"
ON, OFF = "on", "off"
CHANNEL_TYPES = [ChannelType.text, ChannelType.news]
# More could pass the limit of a message's text.
_MOST_UNRETURNED = 5

_POST_FAULTS = {
    Fault.GONE: N_("Discord could not find this channel for the last post."),
    Fault.FORBIDDEN: N_("The bot had no permission to make its last post."),
    Fault.REFUSED: N_("Discord refused the last post. AutoMod may have blocked it."),
}
_ROLE_FAULTS = {
    Fault.GONE: N_("Discord could not find this role to give it."),
    Fault.FORBIDDEN: N_(
        "The bot could not give the role or take it back. It needs **Manage Roles**, and a role "
        "of its own above that one."
    ),
    Fault.REFUSED: N_("Discord refused to give the role or take it back."),
    Fault.POWERFUL: N_("The role was not given, as it had powerful permissions."),
    Fault.UNCHECKED: N_("The role was not given, as the bot could not view every channel."),
    Fault.MEMBER_LEFT: N_("The role was not given, as the winner had left the server."),
    Fault.TWO_FACTOR: N_(
        "This server requires two-factor authentication for changing roles. Ask the bot's host "
        "to turn it on for their Discord account."
    ),
}
# By Discord's code.
_CREATION_FAULTS = {
    30005: N_("This server has as many roles as Discord allows. Delete one first."),
    60003: _ROLE_FAULTS[Fault.TWO_FACTOR],
}


def why_not_created(code: int) -> str:
    return say(_CREATION_FAULTS.get(code, N_("Discord refused to create the role.")))


def _title() -> str:
    return say("### 🛠️ This server's 2048")


def _picker(
    kind: ComponentType, action: CustomId, prompt: str, chosen: discord.abc.Snowflake | None
) -> Component:
    """A menu that Discord fills with the server's channels or roles."""
    picker: Component = {"type": kind.value, "custom_id": str(action), "placeholder": prompt}
    # Discord lets a choice be cleared, which has to mean off.
    picker["min_values"] = 0
    is_channels = kind is ComponentType.channel_select
    if is_channels:
        picker["channel_types"] = [channel_type.value for channel_type in CHANNEL_TYPES]
    if chosen:
        default = {"id": str(chosen.id), "type": "channel" if is_channels else "role"}
        picker["default_values"] = [default]
    return row(picker)


def _controls(
    chosen: int | None, stop: CustomId, trouble: list[str | None], retry: CustomId | None
) -> list[Part]:
    """Try again is never first in its row, so a second tap on it cannot turn anything off."""
    buttons = [button(say("Turn off"), stop, enabled=bool(chosen))]
    if not any(trouble):
        return [row(*buttons)] if chosen else []
    if retry:
        buttons.append(button(say("Try again"), retry, ButtonStyle.primary))
    return ["⚠️ " + "\n".join(filter(None, trouble)), row(*buttons)]


def _posts(settings: GuildSettings, guild: discord.Guild) -> list[Part]:
    channel = guild.get_channel(settings.channel_id or 0)
    if channel:
        stopped = say("The bot has stopped posting there until you try again.")
        trouble = [
            settings.post_fault and say(_POST_FAULTS[settings.post_fault]),
            None if settings.posts_to else stopped,
            channel_obstacle(guild, channel.id),
        ]
    else:
        trouble = [say("The channel was deleted. Choose another.")] if settings.channel_id else []
    controls = _controls(
        settings.channel_id, StopPosts(), trouble, RetryPosts() if channel else None
    )
    records = {OFF: say("New server records: off"), ON: say("New server records: on")}
    return [
        say("**Posts**\nThe daily's results each morning, events, and duels that time out."),
        _picker(ComponentType.channel_select, PickChannel(), say("Off: choose a channel"), channel),
        menu(PickRecords(), records, ON if settings.posts_records else OFF),
        # The warning is below, or its going would lift the role's Turn off under a second tap.
        *reversed(controls),
    ]


def _named(status: RoleStatus, player_id: int) -> str:
    name = status.names[player_id]
    return f"**{plain(name)}**" if name else f"<@{player_id}>"


def _holders(
    settings: GuildSettings, guild: discord.Guild, status: RoleStatus, is_well: bool
) -> list[str]:
    """Who has a role from the bot. `is_well` if the chosen one can be given."""
    lines = []
    given, rightful = settings.given, status.rightful
    is_held = given and given.hold is not Hold.GIVING
    if given and is_held and (role := guild.get_role(given.role_id)):
        who = {"name": _named(status, given.player_id), "role": role.mention}
        if given.hold is Hold.HAD_BEFORE:
            lines.append(say("{name} had {role} before winning it, and keeps it.", **who))
        else:
            lines.append(say("{name} holds {role}.", **who))
    if is_well:
        if rightful is None:
            lines.append(say("Last week has no winner."))
        elif not (is_held and given == rightful):
            name = _named(status, rightful.player_id)
            lines.append(say("{name} won last week, and is about to get the role.", name=name))
        # Translators: {when} is such as "in 3 days".
        lines.append(
            say("It goes to this week's winner {when}.", when=from_now(status.next_award_at))
        )
    return lines + [
        say(
            "⚠️ The bot could not take {role} back from {name}, who has it until you remove it.",
            role=role.mention,
            name=_named(status, player_id),
        )
        for player_id, role_id in status.unreturned[:_MOST_UNRETURNED]
        if (role := guild.get_role(role_id))
    ]


def _champion(
    settings: GuildSettings, guild: discord.Guild, status: RoleStatus, *, is_refused: bool
) -> list[Part]:
    role = guild.get_role(settings.role_id or 0)
    obstacle = role_obstacle(guild, role.id, settings.own_role_id) if role else None
    trouble: str | None
    if settings.role_id and role is None:
        trouble, retry = say("The role was deleted, so nobody holds it."), None
    else:
        fault = settings.role_fault and say(_ROLE_FAULTS[settings.role_fault])
        trouble, retry = obstacle or fault, RetryRole()
    holders = _holders(settings, guild, status, is_well=bool(role and not trouble))
    # Translators: a button. The bot creates a role for the champion.
    create = row(button(say("Create a role"), CreateRole(), ButtonStyle.primary))
    return [
        say("**Champion's role**\nFor last week's winner on the leaderboard."),
        # Above the menu, so that a second tap on it, or on Turn off, does not land on the other.
        *([create] if role is None or obstacle or is_refused else []),
        _picker(ComponentType.role_select, PickRole(), say("Off: choose a role"), role),
        *(["\n".join(holders)] if holders else []),
        *_controls(settings.role_id, StopRole(), [trouble], retry),
    ]


def _language(settings: GuildSettings) -> list[Part]:
    choices = {AS_DISCORD: say("Language: as in Discord")}
    choices |= {code: language.name for code, language in languages().items()}
    return [
        say("**Language**\nFor posts and other messages that everyone shares."),
        menu(PickServerLanguage(), choices, settings.language or AS_DISCORD),
    ]


def setup_card(
    settings: GuildSettings, guild: discord.Guild, status: RoleStatus, refused: list[str]
) -> Card:
    """`refused` has the reason for each choice that was just made and not saved."""
    return Card(
        _title(),
        *(say("⛔ **Not saved.** {reason}", reason=reason) for reason in refused),
        *_posts(settings, guild),
        *_champion(settings, guild, status, is_refused=bool(refused)),
        *_language(settings),
        say("-# Saved as you choose. Type `/event` to start an event."),
        accent=RED if refused else GOLD,
    )


def absent_card(settings: GuildSettings, application_id: int) -> Card:
    """Where only a player has installed the bot."""
    here = discord.Object(settings.id)
    invite = discord.utils.oauth_url(application_id, permissions=INVITED_WITH, guild=here)
    return Card(
        _title(),
        say(
            "The bot is not in this server, so it cannot post or give a role. Add it, then type "
            "`/setup` again."
        ),
        row(link_button(say("Add the bot"), invite)),
        *_language(settings),
        accent=GOLD,
    )
