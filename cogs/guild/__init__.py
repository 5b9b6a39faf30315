"""A server's settings, morning post and champion."""

from cogs._client import GameClient
from cogs.guild.cog import SetupCog
from cogs.guild.installs import InstallsCog


async def setup(client: GameClient) -> None:
    await client.add_cog(SetupCog(client))
    await client.add_cog(InstallsCog(client))
