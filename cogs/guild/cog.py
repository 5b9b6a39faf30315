"""/setup, for members with Manage Server."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, Transform

from bot.common.errors import Refusal
from bot.common.keyed_lock import KeyedLock
from bot.common.marks import N_
from bot.i18n.language import use_language
from bot.i18n.text import say
from cogs._client import BaseCog, served
from cogs._kit import incoming
from cogs._kit.cards import GOLD, Card
from cogs._kit.obstacles import (
    channel_obstacle,
    creation_obstacle,
    picker_obstacle,
    role_obstacle,
    sees_every_channel,
)
from cogs._kit.permissions import managed_guild
from cogs._kit.reply import Reply
from cogs._kit.roles import create_role
from cogs.guild import cards
from cogs.guild.buttons import (
    CreateRole,
    Page,
    PickChannel,
    PickGameChannels,
    PickHour,
    PickRecords,
    PickRole,
    PickServerLanguage,
    RetryPosts,
    RetryRole,
    ShowPage,
    StopPosts,
    StopRole,
)
from cogs.guild.champion_role import REASON

_DOUBLE_TAP = timedelta(seconds=0.5)


class _PostChannel(app_commands.Transformer):
    """discord.py's own for text channels fails in a server that the bot is not in."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return cards.CHANNEL_TYPES

    async def transform(self, interaction: discord.Interaction, value: object, /) -> object:
        return value


def _locale(reply: Reply) -> str:
    return str(reply.interaction.guild_locale or "")


def _manager(reply: Reply) -> discord.Member:
    assert isinstance(reply.interaction.user, discord.Member)
    return reply.interaction.user


def _all_picked(reply: Reply) -> list[int]:
    data: Any = reply.interaction.data
    return list(map(int, data["values"]))


def _picked(reply: Reply) -> int | None:
    return next(iter(_all_picked(reply)), None)


def _is_second_tap(reply: Reply) -> bool:
    """A new page, or a warning that has gone, can move a button under the tap meant for another."""
    message = reply.interaction.message
    edited_at = message.edited_at if message else None
    return edited_at is not None and reply.interaction.created_at - edited_at < _DOUBLE_TAP


class SetupCog(BaseCog):
    async def cog_load(self) -> None:
        # So that a second tap finds the role that the first one created.
        self._creating = KeyedLock()
        route = self.client.route
        route(ShowPage, lambda reply, action: self._show(reply, action.page))
        route(PickHour, self._set_hour)
        route(PickGameChannels, self._set_game_channels)
        route(PickChannel, lambda reply, _: self._set_channel(reply, _picked(reply)))
        route(StopPosts, self._turn_off)
        route(RetryPosts, self._retry_posts)
        route(PickRecords, self._set_records)
        route(PickRole, lambda reply, _: self._set_role(reply, _picked(reply)))
        route(CreateRole, self._create_role)
        route(StopRole, self._turn_off)
        route(RetryRole, self._retry_role)
        route(PickServerLanguage, self._set_language)

    @app_commands.command(
        description=N_("Choose this server's posts, game channels, champion and language")
    )
    @app_commands.describe(
        channel=N_("Where to post each day's results"),
        champion=N_("A role for last week's winner"),
        hour=N_("The hour at which results are posted, from 0 to 23 in UTC"),
    )
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @served
    async def setup(
        self,
        reply: Reply,
        channel: Transform[AppCommandChannel, _PostChannel] | None = None,
        champion: discord.Role | None = None,
        hour: app_commands.Range[int, 0, 23] | None = None,
    ) -> None:
        if hour is not None and self._guild(reply):
            await self.services.guilds.choose_hour(reply.actor, _locale(reply), hour)
        refused = await self._choose_channel(reply, channel.id) if channel else []
        role_refused = await self._choose_role(reply, champion.id) if champion else []
        is_of_posts = channel or hour is not None or not champion
        page = Page.POSTS if is_of_posts and not role_refused else Page.CHAMPION
        await reply.send(await self._card(reply, page, refused + role_refused), private=True)

    async def _show(self, reply: Reply, page: Page, refused: Sequence[str] = ()) -> None:
        await reply.update(await self._card(reply, page, refused))

    async def _set_channel(self, reply: Reply, channel_id: int | None) -> None:
        await self._show(reply, Page.POSTS, await self._choose_channel(reply, channel_id))

    async def _set_hour(self, reply: Reply, _: PickHour) -> None:
        managed_guild(reply)
        hour = int(incoming.choice(reply.interaction))
        await self.services.guilds.choose_hour(reply.actor, _locale(reply), hour)
        await self._show(reply, Page.POSTS)

    async def _set_game_channels(self, reply: Reply, _: PickGameChannels) -> None:
        refused, picked = [], _all_picked(reply)
        if guild := self._guild(reply):
            if all(map(guild.get_channel, picked)):
                await self.services.guilds.choose_game_channels(reply.actor, _locale(reply), picked)
            else:
                refused.append(say("That channel is gone. Choose another."))
        await self._show(reply, Page.CHANNELS, refused)

    async def _set_role(self, reply: Reply, role_id: int | None) -> None:
        await self._show(reply, Page.CHAMPION, await self._choose_role(reply, role_id))

    async def _turn_off(self, reply: Reply, action: StopPosts | StopRole) -> None:
        managed_guild(reply)
        if _is_second_tap(reply):
            await reply.acknowledge()
        elif isinstance(action, StopPosts):
            await self._set_channel(reply, None)
        else:
            await self._set_role(reply, None)

    async def _create_role(self, reply: Reply, _: CreateRole) -> None:
        async with self._creating.at(managed_guild(reply)):
            guild = self._guild(reply)
            refused = await self._choose_own_role(reply, guild) if guild else []
        await self._show(reply, Page.CHAMPION, refused)

    async def _retry_posts(self, reply: Reply, _: RetryPosts) -> None:
        settings = await self.services.guilds.settings(managed_guild(reply))
        # Whatever still stands in the way is on the card already.
        await self._choose_channel(reply, settings.channel_id)
        await self._show(reply, Page.POSTS)

    async def _retry_role(self, reply: Reply, _: RetryRole) -> None:
        await self.services.champions.retry(managed_guild(reply))
        await self._show(reply, Page.CHAMPION)

    async def _set_records(self, reply: Reply, _: PickRecords) -> None:
        managed_guild(reply)
        are_posted = incoming.choice(reply.interaction) == cards.ON
        await self.services.guilds.choose_records(
            reply.actor, _locale(reply), are_posted=are_posted
        )
        await self._show(reply, Page.POSTS)

    async def _set_language(self, reply: Reply, _: PickServerLanguage) -> None:
        managed_guild(reply)
        picked = incoming.choice(reply.interaction)
        code = None if picked == cards.AS_DISCORD else picked
        await self.services.guilds.choose_language(reply.actor, _locale(reply), code)
        await self._show(reply, Page.LANGUAGE)

    async def _choose_channel(self, reply: Reply, channel_id: int | None) -> list[str]:
        """Returns what kept it from being saved."""
        if guild := self._guild(reply):
            if channel_id and (obstacle := channel_obstacle(guild, channel_id)):
                return [obstacle]
            await self.services.guilds.choose_channel(reply.actor, _locale(reply), channel_id)
        return []

    async def _choose_role(self, reply: Reply, role_id: int | None) -> list[str]:
        if guild := self._guild(reply):
            own_role_id = (await self.services.guilds.settings(guild.id)).own_role_id
            if role_id and (
                obstacle := picker_obstacle(guild, _manager(reply), role_id)
                or role_obstacle(guild, role_id, own_role_id)
            ):
                return [obstacle]
            await self.services.guilds.choose_role(reply.actor, _locale(reply), role_id)
            await self.services.champions.note_channels(guild.id, sees_every_channel(guild))
        return []

    async def _choose_own_role(self, reply: Reply, guild: discord.Guild) -> list[str]:
        """The one that the bot created before, if that will still do, or else a new one."""
        if obstacle := creation_obstacle(guild, _manager(reply)):
            return [obstacle]
        servers = self.services.guilds
        own_role_id = (await servers.settings(guild.id)).own_role_id
        if own_role_id and not await self._choose_role(reply, own_role_id):
            return []
        with use_language(await self.client.locales.for_everyone(reply)):
            # Translators: the name of the role for last week's winner.
            name = say("2048 Champion")
        try:
            role = await create_role(self.client, guild, name, REASON, GOLD)
        except Refusal as refusal:
            return [str(refusal)]
        await servers.choose_role(reply.actor, _locale(reply), role.id, is_own=True)
        return []

    async def _card(self, reply: Reply, page: Page, refused: Sequence[str]) -> Card:
        guild = self._guild(reply)
        settings = await self.services.guilds.settings(managed_guild(reply))
        if guild is None:
            return cards.absent_card(settings, reply.interaction.application_id)
        status = await self.services.champions.status(settings, reply.actor.time)
        return cards.setup_card(settings, guild, status, reply.actor.time, page, refused)

    def _guild(self, reply: Reply) -> discord.Guild | None:
        """The manager's server, if the bot is in it."""
        guild = self.client.get_guild(managed_guild(reply))
        if guild and guild.unavailable:
            raise Refusal(say("The bot is still connecting to this server. Try again in a moment."))
        return guild
