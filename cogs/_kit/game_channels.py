"""Keeping public games to the channels that a server has chosen for them."""

import discord

from bot.common.errors import Refusal
from bot.game.errors import GuildReason
from bot.game.guilds import GuildService
from bot.i18n.text import listed
from cogs._kit.reply import Reply


def _can_view(interaction: discord.Interaction, channel_id: int) -> bool:
    member = interaction.user
    channel = interaction.guild.get_channel(channel_id) if interaction.guild else None
    if channel is None or not isinstance(member, discord.Member):
        return False
    return channel.permissions_for(member).view_channel


class GameChannels:
    """They decide where a new message may be public. One that is posted already goes on working."""

    def __init__(self, guilds: GuildService) -> None:
        self._guilds = guilds

    async def is_outside(self, reply: Reply) -> bool:
        return bool(await self._elsewhere(reply))

    async def require(self, reply: Reply) -> None:
        """For what is of no use in private."""
        if chosen := await self._elsewhere(reply):
            shown = [each for each in chosen if _can_view(reply.interaction, each)] or chosen
            mentions = listed([f"<#{each}>" for each in shown])
            raise Refusal(GuildReason.NOT_A_GAME_CHANNEL, channels=mentions)

    async def _elsewhere(self, reply: Reply) -> tuple[int, ...]:
        """The game channels, unless this is one of them or a thread in one."""
        chosen = await self._guilds.game_channels(reply.actor.guild_id)
        channel = reply.interaction.channel
        here = channel.parent_id if isinstance(channel, discord.Thread) else reply.actor.channel_id
        return () if here in chosen else chosen
