"""A server's events, its calendar and its ping role."""

from cogs._client import GameClient
from cogs.event.calendar import CalendarCog
from cogs.event.cog import EventCog
from cogs.event.ping_role import PingRoleCog
from cogs.event.posts import EventPosts


async def setup(client: GameClient) -> None:
    await client.add_cog(EventCog(client))
    await client.add_cog(EventPosts(client))
    await client.add_cog(CalendarCog(client))
    await client.add_cog(PingRoleCog(client))
