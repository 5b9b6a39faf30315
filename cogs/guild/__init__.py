"""A server's settings, morning post and champion."""

from cogs._client import GameClient
from cogs.guild.champion_role import ChampionRole
from cogs.guild.cog import SetupCog
from cogs.guild.installs import InstallsCog
from cogs.guild.morning import MorningPost
from cogs.guild.records import RecordPosts


async def setup(client: GameClient) -> None:
    for cog in (SetupCog, InstallsCog, MorningPost, RecordPosts, ChampionRole):
        await client.add_cog(cog(client))
