"""A server's events."""

from cogs._client import GameClient
from cogs.event.cog import EventCog
from cogs.event.posts import EventPosts


async def setup(client: GameClient) -> None:
    await client.add_cog(EventCog(client))
    await client.add_cog(EventPosts(client))
