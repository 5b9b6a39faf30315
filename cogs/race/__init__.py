"""Races."""

from cogs._client import GameClient
from cogs.race.cog import RaceCog
from cogs.race.game_nights import GameNights


async def setup(client: GameClient) -> None:
    await client.add_cog(RaceCog(client))
    await client.add_cog(GameNights(client))
