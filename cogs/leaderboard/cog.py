"""/leaderboard, and keeping the names on it up to date."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.common.errors import DatabaseFault
from bot.common.marks import N_
from bot.engine.board import CLASSIC_SIZE, SIZES
from bot.features.leaderboard.service import Page
from bot.features.leaderboard.text import TITLES, result_of, title
from bot.game.ladders import Ladder
from bot.game.models import Actor, Standing
from bot.i18n.language import use_language
from bot.i18n.markup import plain
from bot.i18n.text import number, say, say_as, sized
from cogs._client import BaseCog, served
from cogs._kit import incoming
from cogs._kit.cards import GOLD, Card
from cogs._kit.components import LINE, button, menu, row
from cogs._kit.reply import Reply
from cogs._kit.text import MEDALS, name_of
from cogs.leaderboard.buttons import PickLadder, TurnPage

# Each ladder in the menu, and the way on to it. None promises a place: a reader may be banned.
LADDERS = {
    Ladder.BEST: N_("Type `/2048` to play. This ranks scores made in this server."),
    Ladder.UNASSISTED: N_("Type `/2048` to play. This ranks scores before any undo or hint."),
    Ladder.WEEK: N_("Type `/2048` to play. This ranks games begun since Monday (UTC)."),
    Ladder.DAILY: N_("Type `/daily` here to play, or to add a result from elsewhere."),
    Ladder.DUELS: N_("Type `/duel` to challenge someone."),
    Ladder.RACES: N_("Type `/race` to begin one. This counts races of two or more."),
    **{
        # Translators: leave `/2048 size:{size}` as it is.
        Ladder.of_size(size): N_("Type `/2048 size:{size}` to play.")
        for size in SIZES
        if size != CLASSIC_SIZE
    },
}


def _line(ladder: Ladder, standing: Standing, has_points: bool) -> str:
    medal, result = MEDALS.get(standing.place, ""), result_of(ladder, standing, has_points)
    return f"**{number(standing.place)}.** {medal}{plain(standing.name)} · {result}"


def _card(actor: Actor, page: Page, occupied: list[Ladder], has_points: bool) -> Card:
    viewer, name, ladder = actor.player_id, plain(actor.name), page.ladder
    previous = TurnPage(viewer, ladder, max(page.number - 1, 0))
    following = TurnPage(viewer, ladder, page.number + 1)
    paging = row(
        # Translators: a button, for the previous page.
        button(say("Previous"), previous, enabled=page.number > 0),
        # Translators: a button, for the next page.
        button(say_as("page", "Next"), following, enabled=page.has_more),
    )
    listing = "\n".join(_line(ladder, standing, has_points) for standing in page.standings)
    if page.own:
        # Translators: a heading over the line of the player who asked for the leaderboard.
        heading = say("-# {name}'s place", name=name)
        own = f"{heading}\n{_line(ladder, page.own, has_points)}"
    else:
        own = say("{name} is not in this ranking.", name=name)
    offered = [each for each in LADDERS if each in (*TITLES, *occupied, ladder)]
    return Card(
        # Translators: under the name of a ranking that is not final yet.
        f"### 🏆 {title(ladder)}" + (f"\n-# {say('So far')}" if ladder is Ladder.DAILY else ""),
        *([listing, LINE, own] if listing else [say("Nobody is here yet.")]),
        f"-# {say(LADDERS[ladder], size=ladder[0])}",
        menu(PickLadder(viewer), {each.value: title(each) for each in offered}, ladder),
        paging if page.number or page.has_more else None,
        accent=GOLD,
    )


class LeaderboardCog(BaseCog):
    async def cog_load(self) -> None:
        self.client.route(TurnPage, self.turn_page)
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
        is_daily = ladder is Ladder.DAILY
        has_points = is_daily and (await self.services.daily.rules_on(actor.day)).has_points
        return _card(actor, page, occupied, has_points)

    async def _own_bests(self, actor: Actor) -> Card:
        bests = (await self.services.stats.stats(actor, actor.player_id)).best_by_size
        lines = [f"{sized(size)}: **{number(best)}**" for size, best in bests.items()]
        return Card(
            say("### 🏆 {name}'s best scores", name=plain(actor.name)),
            "\n".join(lines) or say("None yet. Type `/2048` to play."),
            say("-# Each server has its own leaderboard. Play there to get on it."),
            accent=GOLD,
        )
