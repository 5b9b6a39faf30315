"""/stats."""

from functools import partial

import discord
from discord import app_commands

from bot.records import BoardStyle, Preferences
from bot.render.charts import draw_scores
from bot.render.themes import THEMES
from bot.services.profiles import Stats
from cogs.ui.cards import GOLD, Card, Part, Upload
from cogs.ui.client import Feature, GameClient, served
from cogs.ui.reply import Reply
from cogs.ui.words import counted, name_of, plain, sized


def _figures(stats: Stats) -> str:
    bests = [f"**{best:,}** on {sized(size)}" for size, best in stats.best_by_size.items()]
    return (
        f"Best: {', '.join(bests) or 'no score yet'}\n"
        f"Games: **{stats.games:,}** · Wins: **{stats.wins:,}**\n"
        f"Largest tile: **{stats.top_tile or 'none'}**\n"
        f"Daily streak: **{counted(stats.streak, 'day')}**\n"
        f"Duels: **{stats.duels_won:,}** won, **{stats.duels_lost:,}** lost, "
        f"**{stats.duels_tied:,}** tied"
    )


def _recent(stats: Stats, preferences: Preferences) -> Part:
    if not stats.recent:
        return "-# Type `/2048` to play a first game."
    scores = "; ".join(f"{score:,}" for score, _ in stats.recent)
    text = f"Recent {sized(stats.recent_size)} scores, oldest first: {scores}."
    if preferences.style is not BoardStyle.PICTURE:
        return text
    draw = partial(draw_scores, stats.recent, stats.recent_size, THEMES[preferences.theme])
    return Upload("scores.png", draw, lambda: text, alt=text)


class Statistics(Feature):
    @app_commands.command(description="See your record, or another player's")
    @app_commands.describe(player="Whose record to show")
    @served
    async def stats(self, reply: Reply, player: discord.User | None = None) -> None:
        whose = player or reply.interaction.user
        stats = await self.services.profiles.stats(reply.visit, whose.id)
        preferences = await self.services.profiles.preferences(reply.visit.player_id)
        title = f"### 📊 {plain(name_of(whose))}'s record"
        card = Card(title, _figures(stats), _recent(stats, preferences), accent=GOLD)
        await reply.send(card, private=preferences.private)


async def setup(client: GameClient) -> None:
    await client.add_cog(Statistics(client))
