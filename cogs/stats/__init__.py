"""A player's record."""

from cogs._client import GameClient
from cogs.stats.cog import StatsCog


async def setup(client: GameClient) -> None:
    await client.add_cog(StatsCog(client))
