"""Noting which servers the bot is in, and their locales. An outage is no removal."""

import logging
from collections.abc import Awaitable

import discord
from discord.ext import commands

from bot.errors import DatabaseFault
from cogs.ui.client import Feature, GameClient

log = logging.getLogger(__name__)


async def _noting(change: Awaitable[None]) -> None:
    try:
        await change
    except DatabaseFault as fault:
        # The servers are compared again at the next start.
        log.debug("%s", fault)


class Installs(Feature):
    @commands.Cog.listener()
    async def on_shard_ready(self, shard_id: int) -> None:
        shards = self.client.shard_count or 1

        def is_covered(server_id: int) -> bool:
            return (server_id >> 22) % shards == shard_id

        # Servers that are unavailable are among these.
        listed = {guild.id for guild in self.client.guilds if is_covered(guild.id)}
        await _noting(self.services.installs.catch_up(listed, is_covered, self._now()))

    @commands.Cog.listener()
    @commands.Cog.listener("on_guild_available")
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """discord.py takes a join for the end of an outage if it comes marked as available."""
        await _noting(self.services.installs.added(guild.id))
        await self._follow_locale(guild)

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

    async def _follow_locale(self, guild: discord.Guild) -> None:
        await _noting(self.services.servers.note_locale(guild.id, str(guild.preferred_locale)))

    def _now(self) -> int:
        return int(self.services.clock.now())


async def setup(client: GameClient) -> None:
    await client.add_cog(Installs(client))
