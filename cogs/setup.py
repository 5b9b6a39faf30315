"""/setup, for members with Manage Server."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, Transform

from bot.errors import Refusal
from bot.words.marks import later
from bot.words.speech import say
from cogs.ui import incoming
from cogs.ui import setup as ui
from cogs.ui.cards import Card
from cogs.ui.client import Feature, GameClient, served
from cogs.ui.powers import channel_obstacle, managed_server, picker_obstacle, role_obstacle
from cogs.ui.reply import Reply

__all__ = ["setup"]


class _PostChannel(app_commands.Transformer):
    """discord.py's own for text channels fails in a server that the bot is not in."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return ui.CHANNEL_TYPES

    async def transform(self, interaction: discord.Interaction, value: object, /) -> object:
        return value


def _locale(reply: Reply) -> str:
    return str(reply.interaction.guild_locale or "")


def _picked(reply: Reply) -> int | None:
    data: Any = reply.interaction.data
    return next(map(int, data["values"]), None)


class Setup(Feature):
    async def cog_load(self) -> None:
        route = self.client.route
        route(ui.PickChannel, lambda reply, _: self._set_channel(reply, _picked(reply)))
        route(ui.StopPosts, lambda reply, _: self._set_channel(reply, None))
        route(ui.RetryPosts, self._retry_posts)
        route(ui.PickRole, lambda reply, _: self._set_role(reply, _picked(reply)))
        route(ui.StopRole, lambda reply, _: self._set_role(reply, None))
        route(ui.RetryRole, self._retry_role)
        route(ui.PickServerLanguage, self._set_language)

    @app_commands.command(description=later("Choose this server's posts, champion and language"))
    @app_commands.describe(
        channel=later("Where to post each morning's results"),
        champion=later("A role for last week's winner"),
    )
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @served
    async def setup(
        self,
        reply: Reply,
        channel: Transform[AppCommandChannel, _PostChannel] | None = None,
        champion: discord.Role | None = None,
    ) -> None:
        refused = await self._choose_channel(reply, channel.id) if channel else []
        refused += await self._choose_role(reply, champion.id) if champion else []
        await reply.send(await self._card(reply, refused), private=True)

    async def _set_channel(self, reply: Reply, channel_id: int | None) -> None:
        await reply.update(await self._card(reply, await self._choose_channel(reply, channel_id)))

    async def _set_role(self, reply: Reply, role_id: int | None) -> None:
        await reply.update(await self._card(reply, await self._choose_role(reply, role_id)))

    async def _retry_posts(self, reply: Reply, _: ui.RetryPosts) -> None:
        server = await self.services.servers.settings(managed_server(reply))
        # Whatever still stands in the way is on the card already.
        await self._choose_channel(reply, server.channel_id)
        await reply.update(await self._card(reply, []))

    async def _retry_role(self, reply: Reply, _: ui.RetryRole) -> None:
        await self.services.champions.retry(managed_server(reply))
        await reply.update(await self._card(reply, []))

    async def _set_language(self, reply: Reply, _: ui.PickServerLanguage) -> None:
        managed_server(reply)
        picked = incoming.choice(reply.interaction)
        code = None if picked == ui.AS_DISCORD else picked
        await self.services.servers.choose_language(reply.visit, _locale(reply), code)
        await reply.update(await self._card(reply, []))

    async def _choose_channel(self, reply: Reply, channel_id: int | None) -> list[str]:
        """Returns what kept it from being saved."""
        if guild := self._guild(reply):
            if channel_id and (obstacle := channel_obstacle(guild, channel_id)):
                return [obstacle]
            await self.services.servers.choose_channel(reply.visit, _locale(reply), channel_id)
        return []

    async def _choose_role(self, reply: Reply, role_id: int | None) -> list[str]:
        if guild := self._guild(reply):
            picker = reply.interaction.user
            assert isinstance(picker, discord.Member)
            if role_id and (
                obstacle := picker_obstacle(guild, picker, role_id) or role_obstacle(guild, role_id)
            ):
                return [obstacle]
            await self.services.servers.choose_role(reply.visit, _locale(reply), role_id)
        return []

    async def _card(self, reply: Reply, refused: list[str]) -> Card:
        guild = self._guild(reply)
        server = await self.services.servers.settings(managed_server(reply))
        if guild is None:
            return ui.absent_card(server, reply.interaction.application_id)
        return ui.setup_card(server, guild, refused)

    def _guild(self, reply: Reply) -> discord.Guild | None:
        """The manager's server, if the bot is in it."""
        guild = self.client.get_guild(managed_server(reply))
        if guild and guild.unavailable:
            raise Refusal(say("The bot is still connecting to this server. Try again in a moment."))
        return guild


async def setup(client: GameClient) -> None:
    await client.add_cog(Setup(client))
