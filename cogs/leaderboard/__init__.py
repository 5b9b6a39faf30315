"""Rankings, and moderating them."""

from cogs._client import GameClient
from cogs.leaderboard.cog import LeaderboardCog
from cogs.leaderboard.moderation import ModerationCog


async def setup(client: GameClient) -> None:
    await client.add_cog(LeaderboardCog(client))
    await client.add_cog(ModerationCog(client))
