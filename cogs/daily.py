"""/daily, and sharing its result."""

from discord import app_commands

from bot.modes import Mode
from bot.words.language import speaking
from bot.words.marks import later
from bot.words.speech import say
from cogs.ui import actions
from cogs.ui.challenge import PlayDaily
from cogs.ui.client import Feature, GameClient, served
from cogs.ui.daily import PracticeFace, share_card
from cogs.ui.reply import Reply


class DailyCog(Feature):
    async def cog_load(self) -> None:
        self.client.boards.faces[Mode.PRACTICE] = PracticeFace()
        self.client.route(actions.ShareDaily, self.share)
        self.client.route(PlayDaily, lambda reply, _: self._open(reply))

    @app_commands.command(
        description=later("Today's challenge: 100 moves, the same tiles for everyone")
    )
    @served
    async def daily(self, reply: Reply) -> None:
        await self._open(reply)

    async def share(self, reply: Reply, action: actions.ShareDaily) -> None:
        visit = reply.visit
        reply.way_back = say("Your result is safe: press **Share** to try again.")
        preferences = await self.services.preferences.of(visit.player_id)
        async with self.services.daily.sharing(visit, action.day) as share:
            with speaking(await self.client.interpreter.for_everyone(reply)):
                await reply.post(share_card(visit.name, share, preferences.style))

    async def _open(self, reply: Reply) -> None:
        reply.way_back = say("Your game is safe: `/daily` brings it back.")
        seat = await self.services.daily.enter(reply.visit)
        view = await self.services.core.look(reply.visit, seat)
        await reply.send(self.client.boards.card(reply.visit, view), private=True)


async def setup(client: GameClient) -> None:
    await client.add_cog(DailyCog(client))
