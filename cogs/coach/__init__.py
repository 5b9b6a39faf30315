"""Reviews, replays and puzzles."""

from cogs._client import GameClient
from cogs.coach.cog import CoachCog
from cogs.coach.puzzle import PuzzlesCog


async def setup(client: GameClient) -> None:
    await client.add_cog(CoachCog(client))
    await client.add_cog(PuzzlesCog(client))
