"""The card of a server's settings, a page at a time."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle, ChannelType, ComponentType

from bot.common.marks import N_
from bot.features.guilds.champions import RoleStatus
from bot.game.guild_models import HOURS, Fault, GuildSettings, Hold
from bot.i18n.language import languages
from bot.i18n.markup import from_now, plain, time_of_day
from bot.i18n.text import say, say_as
from cogs._kit.cards import GOLD, RED, Card, Part
from cogs._kit.components import Component, button, link_button, menu, row
from cogs._kit.custom_ids import CustomId
from cogs._kit.obstacles import channel_obstacle, role_obstacle
from cogs._kit.permissions import INVITED_WITH
from cogs._kit.roles import NEEDS_TWO_FACTOR
from cogs.guild.buttons import (
    CreateRole,
    Page,
    PickChannel,
    PickGameChannels,
    PickHour,
    PickRecords,
    PickRole,
    PickServerLanguage,
    RetryPosts,
    RetryRole,
    ShowPage,
    StopPosts,
    StopRole,
)

AS_DISCORD = "discord"
ON, OFF = "on", "off"
CHANNEL_TYPES = [ChannelType.text, ChannelType.news]
_GAME_CHANNEL_TYPES = [*CHANNEL_TYPES, ChannelType.voice, ChannelType.forum]
# Discord's limit for a menu.
_MOST_GAME_CHANNELS = 25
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
    Fault.TWO_FACTOR: NEEDS_TWO_FACTOR,
}


def _title() -> str:
    return say("### 🛠️ This server's 2048")


def _picker(
    kind: ComponentType, action: CustomId, prompt: str, chosen: list[Component]
) -> Component:
    """A menu that Discord fills. It lets a choice be cleared, which has to mean off."""
    picker = {"type": kind.value, "custom_id": str(action), "placeholder": prompt, "min_values": 0}
    return picker | ({"default_values": chosen} if chosen else {})


def _role_picker(role: discord.Role | None) -> Component:
    chosen = [{"id": str(role.id), "type": "role"}] if role else []
    return row(_picker(ComponentType.role_select, PickRole(), say("Off: choose a role"), chosen))


def _channel_picker(
    action: CustomId, prompt: str, ids: Sequence[int], types: list[ChannelType], most: int = 1
) -> Component:
    chosen = [{"id": str(each), "type": "channel"} for each in ids]
    picker = _picker(ComponentType.channel_select, action, prompt, chosen)
    return row(picker | {"channel_types": [each.value for each in types], "max_values": most})


def _controls(
    chosen: int | None, stop: CustomId, trouble: str | None, retry: CustomId | None
) -> list[Part]:
    """Try again is never first in its row, so a second tap on it cannot turn anything off."""
    buttons = [button(say("Turn off"), stop, enabled=bool(chosen))]
    if not trouble:
        return [row(*buttons)] if chosen else []
    if retry:
        buttons.append(button(say("Try again"), retry, ButtonStyle.primary))
    return [f"⚠️ {trouble}", row(*buttons)]


def _posts_trouble(settings: GuildSettings, guild: discord.Guild) -> str | None:
    if settings.channel_id is None:
        return None
    if guild.get_channel(settings.channel_id) is None:
        return say("The channel was deleted. Choose another.")
    stopped = say("The bot has stopped posting there until you try again.")
    trouble = [
        settings.post_fault and say(_POST_FAULTS[settings.post_fault]),
        None if settings.posts_to else stopped,
        channel_obstacle(guild, settings.channel_id),
    ]
    return "\n".join(filter(None, trouble))


def _timing(settings: GuildSettings, now: int, *, is_posting: bool) -> str:
    due_at = settings.next_morning_at(now)
    # Translators: {time} is such as "9:00 AM".
    lines = [say("That is {time}, your time.", time=time_of_day(due_at))]
    if is_posting and due_at > now:
        # Translators: {when} is such as "in 3 hours".
        lines.append(say("The next results are due {when}.", when=from_now(due_at)))
    elif is_posting:
        lines.append(say("The next results are due now."))
    if settings.post_hour:
        lines.append(say("-# The daily still closes at 00:00 UTC."))
    return "\n".join(lines)


def _posts(settings: GuildSettings, guild: discord.Guild, now: int) -> list[Part]:
    channel, trouble = guild.get_channel(settings.channel_id or 0), _posts_trouble(settings, guild)
    hours = {str(hour): say("Results at {time} UTC", time=f"{hour:02}:00") for hour in HOURS}
    records = {OFF: say("New server records: off"), ON: say("New server records: on")}
    chosen = [channel.id] if channel else []
    return [
        say("**Posts**\nYesterday's results, events, and duels that time out."),
        _channel_picker(PickChannel(), say("Off: choose a channel"), chosen, CHANNEL_TYPES),
        menu(PickHour(), hours, str(settings.post_hour)),
        _timing(settings, now, is_posting=bool(channel and not trouble)),
        menu(PickRecords(), records, ON if settings.posts_records else OFF),
        *_controls(settings.channel_id, StopPosts(), trouble, RetryPosts() if channel else None),
    ]


def _game_channels(settings: GuildSettings, guild: discord.Guild) -> list[Part]:
    chosen = [each for each in settings.game_channels if guild.get_channel(each)]
    if chosen:
        effect = say(
            "Boards, rankings and stats are public only in these channels and their threads. "
            "Elsewhere, a co-op board, duel or race points to them.\n"
            "-# Clear the menu to allow every channel."
        )
    else:
        effect = say("Games are public in every channel. Choose some to keep them there.")
    prompt = say("Every channel")
    return [
        say("**Game channels**"),
        _channel_picker(
            PickGameChannels(), prompt, chosen, _GAME_CHANNEL_TYPES, _MOST_GAME_CHANNELS
        ),
        effect,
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


def _role_trouble(settings: GuildSettings, guild: discord.Guild) -> str | None:
    if settings.role_id is None:
        return settings.role_fault and say(_ROLE_FAULTS[settings.role_fault])
    if guild.get_role(settings.role_id) is None:
        return say("The role was deleted, so nobody holds it.")
    fault = settings.role_fault and say(_ROLE_FAULTS[settings.role_fault])
    return role_obstacle(guild, settings.role_id, settings.own_role_id) or fault


def _champion(
    settings: GuildSettings, guild: discord.Guild, status: RoleStatus, *, is_refused: bool
) -> list[Part]:
    role, trouble = guild.get_role(settings.role_id or 0), _role_trouble(settings, guild)
    obstacle = role_obstacle(guild, role.id, settings.own_role_id) if role else None
    retry = None if settings.role_id and role is None else RetryRole()
    holders = _holders(settings, guild, status, is_well=bool(role and not trouble))
    # Translators: a button. The bot creates a role for the champion.
    create = row(button(say("Create a role"), CreateRole(), ButtonStyle.primary))
    return [
        say("**Champion's role**\nFor whoever made last week's best score."),
        # Above the menu, so that a second tap on it, or on Turn off, does not land on the other.
        *([create] if role is None or obstacle or is_refused else []),
        _role_picker(role),
        *(["\n".join(holders)] if holders else []),
        *_controls(settings.role_id, StopRole(), trouble, retry),
    ]


def _language(settings: GuildSettings) -> list[Part]:
    choices = {AS_DISCORD: say("Language: as in Discord")}
    choices |= {code: language.name for code, language in languages().items()}
    return [
        say("**Language**\nFor posts and other messages that everyone shares."),
        menu(PickServerLanguage(), choices, settings.language or AS_DISCORD),
    ]


def _tabs(shown: Page, troubled: dict[Page, object]) -> Component:
    labels = {
        Page.POSTS: say_as("page of /setup", "Posts"),
        Page.CHANNELS: say_as("page of /setup", "Channels"),
        Page.CHAMPION: say_as("page of /setup", "Champion"),
        Page.LANGUAGE: say_as("page of /setup", "Language"),
    }
    return row(
        *(
            button(
                f"⚠️ {label}" if troubled.get(page) else label,
                ShowPage(page),
                ButtonStyle.primary if page is shown else ButtonStyle.secondary,
            )
            for page, label in labels.items()
        )
    )


def setup_card(
    settings: GuildSettings,
    guild: discord.Guild,
    status: RoleStatus,
    now: int,
    shown: Page,
    refused: Sequence[str],
) -> Card:
    """`refused` has the reason for each choice that was just made and not saved."""
    pages = {
        Page.POSTS: _posts(settings, guild, now),
        Page.CHANNELS: _game_channels(settings, guild),
        Page.CHAMPION: _champion(settings, guild, status, is_refused=bool(refused)),
        Page.LANGUAGE: _language(settings),
    }
    is_unreturned = any(guild.get_role(each.role_id) for each in status.unreturned)
    troubled: dict[Page, object] = {
        Page.POSTS: _posts_trouble(settings, guild),
        Page.CHAMPION: _role_trouble(settings, guild) or is_unreturned,
    }
    return Card(
        _title(),
        *(say("⛔ **Not saved.** {reason}", reason=reason) for reason in refused),
        *pages[shown],
        say("-# Saved as you choose. Type `/event` to start an event."),
        _tabs(shown, troubled),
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
