"""The daily challenge."""

from cogs._client import GameClient
from cogs.daily.cog import DailyCog


async def setup(client: GameClient) -> None:
    await client.add_cog(DailyCog(client))
