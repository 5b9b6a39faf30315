"""Duels."""

from cogs._client import GameClient
from cogs.duel.cog import DuelCog


async def setup(client: GameClient) -> None:
    await client.add_cog(DuelCog(client))
