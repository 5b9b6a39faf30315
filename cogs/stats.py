"""/stats."""

import discord
from discord import app_commands

from bot.words.marks import later
from cogs.ui.client import Feature, GameClient, served
from cogs.ui.record import record_card
from cogs.ui.reply import Reply
from cogs.ui.words import name_of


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


async def setup(client: GameClient) -> None:
    await client.add_cog(StatsCog(client))
