"""/daily, and sharing its result."""

from discord import app_commands

from bot.engine.challenge import CHALLENGE_MOVES
from cogs.ui import actions
from cogs.ui.cards import GOLD, Card
from cogs.ui.client import Feature, GameClient, served
from cogs.ui.daily import daily_standing
from cogs.ui.reply import Reply
from cogs.ui.words import counted, date_of, plain


class Daily(Feature):
    async def cog_load(self) -> None:
        self.client.route(actions.ShareDaily, self.share)

    @app_commands.command(
        description=f"Today's challenge: {CHALLENGE_MOVES} moves, the same tiles for everyone"
    )
    @served
    async def daily(self, reply: Reply) -> None:
        seat = await self.services.daily.enter(reply.visit)
        view = await self.services.core.look(reply.visit, seat)
        await reply.send(self.client.boards.card(reply.visit, view), private=True)

    async def share(self, reply: Reply, action: actions.ShareDaily) -> None:
        result = await self.services.daily.result(reply.visit, action.day)
        card = Card(
            f"### 📅 Daily 2048 · {date_of(result.day)}",
            f"**{plain(reply.visit.name)}** scored **{result.score:,}** "
            f"in {counted(result.moves, 'move')}.\n{daily_standing(result)}",
            "-# Type `/daily` to take your turn.",
            accent=GOLD,
        )
        await reply.send(card, private=False)


async def setup(client: GameClient) -> None:
    await client.add_cog(Daily(client))
