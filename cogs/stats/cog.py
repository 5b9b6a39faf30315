"""/stats."""

import discord
from discord import app_commands

from bot.common.marks import later
from cogs._client import Feature, served
from cogs._kit.reply import Reply
from cogs._kit.text import name_of
from cogs.stats.cards import record_card


class StatsCog(Feature):
    @app_commands.command(description=later("See your record, or another player's"))
    @app_commands.describe(player=later("Whose record to show"))
    @served
    async def stats(self, reply: Reply, player: discord.User | None = None) -> None:
        visit, whose = reply.visit, player or reply.interaction.user
        record = await self.services.profiles.record(visit, whose.id)
        preferences = await self.services.preferences.of(visit.player_id)
        viewer = None if whose.id == visit.player_id else visit.name
        card = record_card(record, name_of(whose), viewer, preferences)
        await reply.send(card, private=preferences.private)
