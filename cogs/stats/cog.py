"""/stats."""

import discord
from discord import app_commands

from bot.common.marks import N_
from cogs._client import BaseCog, served
from cogs._kit.reply import Reply
from cogs._kit.text import name_of
from cogs.stats.cards import record_card


class StatsCog(BaseCog):
    @app_commands.command(description=N_("See your record, or another player's"))
    @app_commands.describe(player=N_("Whose record to show"))
    @served
    async def stats(self, reply: Reply, player: discord.User | None = None) -> None:
        actor, whose = reply.actor, player or reply.interaction.user
        record = await self.services.stats.record(actor, whose.id)
        preferences = await self.services.preferences.of(actor.player_id)
        viewer = None if whose.id == actor.player_id else actor.name
        card = record_card(record, name_of(whose), viewer, preferences)
        private = preferences.private or await self.client.game_channels.is_outside(reply)
        await reply.send(card, private=private)
