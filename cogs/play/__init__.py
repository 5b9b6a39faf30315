"""Playing on any board in chat."""

from cogs._client import GameClient
from cogs.play.cog import PlayCog


async def setup(client: GameClient) -> None:
    await client.add_cog(PlayCog(client))
