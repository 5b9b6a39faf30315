"""Which language a message is in: its player's, or the server's if it belongs to everyone."""

from contextlib import suppress

import discord

from bot.common.errors import DatabaseFault
from bot.game.state import GameState
from bot.i18n.language import Language, language_for
from bot.services import Services
from cogs._kit.reply import Reply


class LocaleResolver:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services

    async def for_player(self, reply: Reply) -> Language:
        chosen = None
        # Their Discord's will do for /help, and for saying that the database is down.
        with suppress(DatabaseFault):
            chosen = (await self._services.preferences.of(reply.actor.player_id)).language
        return language_for(chosen or reply.interaction.locale.value)

    async def for_everyone(self, reply: Reply) -> Language:
        """The same whoever clicks, so English in a group that is no server."""
        interaction = reply.interaction
        if interaction.context.dm_channel:
            return await self.for_player(reply)
        chosen = await self._services.guilds.language(reply.actor.guild_id or 0)
        return language_for(chosen or str(interaction.guild_locale or "en"))

    async def for_guild(self, guild_id: int) -> Language:
        """For a post that no interaction asked for."""
        settings, guild = (
            await self._services.guilds.settings(guild_id),
            self._client.get_guild(guild_id),
        )
        return language_for(settings.speaks or str(guild.preferred_locale if guild else "en"))

    async def for_board(self, reply: Reply, state: GameState) -> Language:
        if state.slot.mode.terms.shared:
            return await self.for_everyone(reply)
        # It was read with the game, which spares each move a trip to the database.
        return language_for(state.preferences.language or reply.interaction.locale.value)
