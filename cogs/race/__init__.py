"""Races."""

from cogs._client import GameClient
from cogs.race.cog import RaceCog


async def setup(client: GameClient) -> None:
    await client.add_cog(RaceCog(client))
