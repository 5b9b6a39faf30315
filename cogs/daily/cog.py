"""/daily, and sharing its result."""

from discord import app_commands

from bot.common.marks import later
from bot.game.modes import Mode
from bot.i18n.language import speaking
from bot.i18n.text import say
from cogs._client import Feature, served
from cogs._kit.reply import Reply
from cogs.daily.buttons import PlayDaily, ShareDaily
from cogs.daily.cards import PracticeFace, share_card


class DailyCog(Feature):
    async def cog_load(self) -> None:
        self.client.boards.faces[Mode.PRACTICE] = PracticeFace()
        self.client.route(ShareDaily, self.share)
        self.client.route(PlayDaily, lambda reply, _: self._open(reply))

    @app_commands.command(
        description=later("Today's challenge: 100 moves, the same tiles for everyone")
    )
    @served
    async def daily(self, reply: Reply) -> None:
        await self._open(reply)

    async def share(self, reply: Reply, action: ShareDaily) -> None:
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
