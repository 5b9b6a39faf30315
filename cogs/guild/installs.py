"""Noting which servers the bot is in, their locales, and what becomes of their channels.

An outage is no removal.
"""

import logging
from collections.abc import Awaitable

import discord
from discord.ext import commands

from bot.common.errors import DatabaseFault
from bot.common.keyed_lock import KeyedLock
from cogs._client import BaseCog
from cogs._kit.obstacles import sees_every_channel

log = logging.getLogger(__name__)


async def _noting(change: Awaitable[None]) -> None:
    try:
        await change
    except DatabaseFault as fault:
        # The servers are compared again at the next start.
        log.debug("%s", fault)


class InstallsCog(BaseCog):
    async def cog_load(self) -> None:
        self._following = KeyedLock()

    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        shards = self.client.shard_count or 1

        def is_covered(guild_id: int) -> bool:
            return (guild_id >> 22) % shards == shard_id

        # Servers that are unavailable are among these.
        listed = {guild.id for guild in self.client.guilds if is_covered(guild.id)}
        await _noting(self.services.installs.catch_up(listed, is_covered, self._now()))

    @commands.Cog.listener()
    @commands.Cog.listener("on_guild_available")
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """discord.py takes a join for the end of an outage if it comes marked as available."""
        await _noting(self.services.installs.added(guild.id))
        await self._follow_locale(guild)
        await _noting(self._follow_channels(guild))
        await self._drop_deleted(guild)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._drop_deleted(channel.guild)

    @commands.Cog.listener("on_guild_channel_create")
    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_channel_delete")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_guild_role_delete")
    @commands.Cog.listener("on_member_update")
    async def on_access_change(
        self, changed: discord.abc.GuildChannel | discord.Role | discord.Member, *_: object
    ) -> None:
        await _noting(self._follow_channels(changed.guild))

    @commands.Cog.listener()
    async def on_guild_update(self, _: discord.Guild, after: discord.Guild) -> None:
        await self._follow_locale(after)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await _noting(self.services.installs.removed(guild.id, self._now()))

    @commands.Cog.listener()
    async def on_app_command_completion(self, interaction: discord.Interaction, _: object) -> None:
        if interaction.guild_id is not None:
            await _noting(self.services.installs.used(interaction.guild_id, self._now()))

    async def _drop_deleted(self, guild: discord.Guild) -> None:
        if not guild.unavailable:
            async with self._following.at(guild.id):
                await _noting(
                    self.services.guilds.drop_deleted_channels(guild.id, guild.get_channel)
                )

    async def _follow_locale(self, guild: discord.Guild) -> None:
        await _noting(self.services.guilds.note_locale(guild.id, str(guild.preferred_locale)))

    async def _follow_channels(self, guild: discord.Guild) -> None:
        # In turn, so that of a burst of changes, the last is the one that stays written.
        async with self._following.at(guild.id):
            settings = await self.services.guilds.settings(guild.id)
            if (
                settings.role_id
                and (sees := sees_every_channel(guild)) != settings.sees_every_channel
            ):
                await self.services.champions.note_channels(guild.id, sees)

    def _now(self) -> int:
        return int(self.services.clock.now())
