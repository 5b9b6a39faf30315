"""A server's events."""

from cogs._client import GameClient
from cogs.event.cog import EventCog


async def setup(client: GameClient) -> None:
    await client.add_cog(EventCog(client))
