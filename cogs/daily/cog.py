"""/daily, and sharing its result."""

from discord import app_commands

from bot.common.marks import N_
from bot.game.modes import Mode
from bot.i18n.language import use_language
from bot.i18n.text import say
from cogs._client import BaseCog, served
from cogs._kit.reply import Reply
from cogs.daily.buttons import PlayDaily, ShareDaily
from cogs.daily.cards import DailyBoard, share_card
from cogs.daily.posts import DailyPosts


class DailyCog(BaseCog):
    async def cog_load(self) -> None:
        self.client.boards.modes |= dict.fromkeys((Mode.DAILY, Mode.PRACTICE), DailyBoard())
        DailyPosts(self.client)
        self.client.route(ShareDaily, self.share)
        self.client.route(PlayDaily, lambda reply, _: self._open(reply))

    @app_commands.command(
        description=N_("Today's challenge: 100 moves, the same tiles for everyone")
    )
    @served
    async def daily(self, reply: Reply) -> None:
        await self._open(reply)

    async def share(self, reply: Reply, action: ShareDaily) -> None:
        await self.client.game_channels.require(reply)
        actor = reply.actor
        reply.way_back = say("Your result is safe: press **Share** to try again.")
        preferences = await self.services.preferences.of(actor.player_id)
        async with self.services.daily.sharing(actor, action.day) as share:
            with use_language(await self.client.locales.for_everyone(reply)):
                await reply.post(share_card(actor.name, share, preferences.style))

    async def _open(self, reply: Reply) -> None:
        reply.way_back = say("Your game is safe: `/daily` brings it back.")
        slot = await self.services.daily.enter(reply.actor)
        state = await self.services.games.look(reply.actor, slot)
        await reply.send(self.client.boards.card(reply.actor, state), private=True)
