"""/leaderboard, and keeping the names on it up to date."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.common.errors import DatabaseFault
from bot.common.marks import N_
from bot.game.ladders import Ladder
from bot.game.models import Actor
from bot.i18n.language import use_language
from bot.i18n.markup import plain
from bot.i18n.text import number, say, sized
from cogs._client import BaseCog, served
from cogs._kit import incoming
from cogs._kit.cards import GOLD, Card
from cogs._kit.reply import Reply
from cogs._kit.text import name_of
from cogs.leaderboard.buttons import PickLadder, ShowResults, TurnPage
from cogs.leaderboard.cards import LADDERS, leaderboard_card, results_card


class LeaderboardCog(BaseCog):
    async def cog_load(self) -> None:
        self.client.route(TurnPage, self.turn_page)
        self.client.route(ShowResults, self.show_results)
        self.client.route(PickLadder, self.pick_ladder)

    @commands.Cog.listener()
    async def on_app_command_completion(self, interaction: discord.Interaction, _: object) -> None:
        """After the answer, so that no command waits for it. A board's click needs no such read."""
        user, guild_id = interaction.user, interaction.guild_id
        if guild_id is not None:
            with suppress(DatabaseFault):
                await self.services.leaderboard.follow_name(guild_id, user.id, name_of(user))

    @app_commands.command(description=N_("See who is best at 2048 in this server"))
    @served
    async def leaderboard(self, reply: Reply) -> None:
        if await self.client.game_channels.is_outside(reply):
            await reply.send(await self._page(reply.actor, None, 0), private=True)
            return
        with use_language(await self.client.locales.for_everyone(reply)):
            await reply.send(await self._page(reply.actor, None, 0), private=False)

    async def pick_ladder(self, reply: Reply, action: PickLadder) -> None:
        ladder = Ladder(incoming.choice(reply.interaction))
        await self.turn_page(reply, TurnPage(action.viewer_id, ladder, 0))

    async def turn_page(self, reply: Reply, action: TurnPage) -> None:
        actor, message = reply.actor, reply.interaction.message
        if action.viewer_id != actor.player_id:
            # A copy of their own, with their own place on it.
            await reply.send(await self._page(actor, action.ladder, action.number), private=True)
            return
        locales = self.client.locales
        is_private = message and message.flags.ephemeral
        language = locales.for_player if is_private else locales.for_everyone
        with use_language(await language(reply)):
            await reply.update(await self._page(actor, action.ladder, action.number))

    async def show_results(self, reply: Reply, action: ShowResults) -> None:
        actor, message = reply.actor, reply.interaction.message
        page = await self.services.leaderboard.page(
            actor, actor.guild_id or 0, action.ladder, action.number, action.day
        )
        card = results_card(actor, page, action.day)
        if message and message.flags.ephemeral:
            await reply.update(card)
        else:
            await reply.send(card, private=True)

    async def _page(self, actor: Actor, ladder: Ladder | None, page_number: int) -> Card:
        """With no ladder, the first that has someone on it."""
        guild_id, leaderboard = actor.guild_id, self.services.leaderboard
        if guild_id is None:
            return await self._own_bests(actor)
        await leaderboard.follow_name(guild_id, actor.player_id, actor.name)
        occupied = await leaderboard.occupied(actor, guild_id, list(LADDERS))
        if ladder is None or ladder not in LADDERS:
            ladder = next(iter(occupied), Ladder.BEST)
        page = await leaderboard.page(actor, guild_id, ladder, page_number)
        return leaderboard_card(actor, page, occupied)

    async def _own_bests(self, actor: Actor) -> Card:
        bests = (await self.services.stats.stats(actor, actor.player_id)).best_by_size
        lines = [f"{sized(size)}: **{number(best)}**" for size, best in bests.items()]
        return Card(
            say("### 🏆 {name}'s best scores", name=plain(actor.name)),
            "\n".join(lines) or say("None yet. Type `/2048` to play."),
            say("-# Each server has its own leaderboard. Play there to get on it."),
            accent=GOLD,
        )
