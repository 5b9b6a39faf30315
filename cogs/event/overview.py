"""The /event card: what is on, what is coming and, for a manager, what is in its way."""

import discord
from discord import ButtonStyle

from bot.features.calendar.models import Plan, lobby_channels
from bot.game.guild_models import GuildSettings
from bot.i18n.text import say
from cogs._client import GameClient
from cogs._kit.cards import Card, Part
from cogs._kit.components import button, row
from cogs._kit.obstacles import channel_obstacle
from cogs._kit.permissions import is_manager
from cogs._kit.pings import ping_buttons
from cogs._kit.reply import Reply
from cogs.event import calendar_cards, cards
from cogs.event.buttons import RetryEventPosts
from cogs.event.ping_obstacles import giving_obstacle, pinging_obstacle


def _channels(settings: GuildSettings, plans: list[Plan]) -> list[int]:
    """Where this server's starts are posted."""
    lobby = lobby_channels(settings)[:1] if any(plan.rules for plan in plans) else ()
    return [settings.channel_id, *lobby] if settings.channel_id else []


def _about_posts(
    settings: GuildSettings, guild: discord.Guild | None, plans: list[Plan], is_running: bool
) -> list[Part]:
    if not (guild and guild.get_channel(settings.channel_id or 0)):
        if plans:
            return ["⚠️ " + say("The calendar needs a channel for posts. Choose one in `/setup`.")]
        unposted = say("-# This event is not being posted. Choose a channel for posts in `/setup`.")
        return [unposted] if is_running else []
    obstacles = (channel_obstacle(guild, each) for each in _channels(settings, plans))
    lines = list(filter(None, obstacles))
    if not settings.post_fault:
        return ["⚠️ " + "\n".join(lines)] if lines and (plans or is_running) else []
    refused = say(
        "Discord refused a post in {channel}. Once that is mended, **Try again** posts what is "
        "still of use.",
        channel=f"<#{settings.channel_id}>",
    )
    retry = button(say("Try again"), RetryEventPosts(), ButtonStyle.primary)
    return ["⚠️ " + "\n".join([refused, *lines]), row(retry)]


def _about_pings(role: discord.Role, channel_ids: list[int]) -> str:
    obstacles = [giving_obstacle(role), *(pinging_obstacle(role, each) for each in channel_ids)]
    if any(obstacles):
        return "⚠️ " + "\n".join(filter(None, obstacles))
    return "-# " + say(
        "Members take and drop {role} with a button on the posts.", role=role.mention
    )


async def overview(client: GameClient, reply: Reply) -> Card:
    services, actor, manages = client.services, reply.actor, is_manager(reply)
    guild_id = actor.guild_id or 0
    event = await services.events.latest(guild_id)
    running = event if event and event.is_running(actor.time) else None
    plans = await services.calendar.coming(guild_id)
    calendar = calendar_cards.listing(plans)
    role_id = await services.pings.role_to_ping(guild_id)
    if role_id and not manages:
        calendar.append(row(*ping_buttons(role_id)))
    if manages:
        settings, guild = await services.guilds.settings(guild_id), client.get_guild(guild_id)
        calendar += _about_posts(settings, guild, plans, bool(running))
        calendar += calendar_cards.controls(plans, bool(role_id))
        if guild and role_id and (role := guild.get_role(role_id)):
            calendar.append(_about_pings(role, _channels(settings, plans)))
    if running:
        standings = await services.events.standings(actor, running)
        return cards.standings_card(standings, manages, calendar)
    return cards.winners_card(await services.events.past_winners(guild_id), manages, calendar)
