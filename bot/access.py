"""What Discord lets a player do now. A browser brings no interaction to say so."""

import asyncio
import math
import time
from contextlib import suppress

import aiohttp
import discord

from bot import discord_private
from bot.common.allowance import Allowance, Rate
from bot.common.clock import DAY
from bot.common.errors import Refusal
from bot.features.sessions.errors import WebReason
from bot.features.sessions.models import UsedGuild
from bot.game.models import Actor
from bot.services import Services

_UNKNOWN_PLAYER = (10007, 10013)
_UNANSWERED = (discord.DiscordException, aiohttp.ClientError, OSError)
# In seconds: a page waits for the first, and a player who has pressed a button for the second.
_MEMBER_WAIT, _CHANNEL_WAIT = 2.0, 10.0
_MOST_REMEMBERED = 5000
# Seconds for which Discord's last word stands in for one that it does not give.
_REMEMBERED = 600
# Discord allows a bot 50 requests a second in all. A check of a channel takes one to four.
_MEMBERS, _CHANNELS = Rate(15, 20), Rate(3, 10)


async def _may_write(channel: object, member: discord.Member) -> bool:
    """`permissions_for` allows for a timeout."""
    if isinstance(channel, discord.Thread):
        allowed = channel.permissions_for(member)
        if channel.is_private() and not allowed.manage_threads:
            await channel.fetch_member(member.id)
        is_open = not channel.locked or allowed.manage_threads
        return is_open and allowed.view_channel and allowed.send_messages_in_threads
    return isinstance(channel, discord.abc.GuildChannel) and (
        channel.permissions_for(member).send_messages
    )


class Access:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        self._members, self._channels = Allowance(_MEMBERS), Allowance(_CHANNELS)
        self._queue = asyncio.Lock()
        # By player and server: when Discord last answered, and whether they were a member.
        self._answers: dict[tuple[int, int], tuple[float, bool]] = {}
        self._parents: dict[int, int | None] = {}

    def name_of(self, guild: UsedGuild) -> str:
        known = self._client.get_guild(guild.id)
        return known.name if known and known.name else guild.guild_name

    async def may_see(self, player_id: int, guild: UsedGuild, max_age: float) -> bool:
        is_recent = self._services.clock.now() < guild.used_at + DAY
        is_member = await self.is_member(player_id, guild.id, max_age, must_ask=not is_recent)
        return is_recent if is_member is None else is_member

    async def is_member(
        self, player_id: int, guild_id: int, max_age: float = 0, *, must_ask: bool = True
    ) -> bool | None:
        """None where the bot cannot ask. `must_ask` waits for a turn, as after a restart."""
        if not await self._services.installs.is_in(guild_id):
            return None
        answered_at, is_member = self._answers.get((player_id, guild_id), (-math.inf, None))
        age = time.monotonic() - answered_at
        if age < max_age:
            return is_member
        is_member = is_member if age < _REMEMBERED else None
        if must_ask and is_member is None:
            async with self._queue:
                await self._members.wait()
        elif not self._members.take():
            return is_member
        with suppress(*_UNANSWERED):
            is_member = await self._ask(player_id, guild_id)
            self._remember(player_id, guild_id, is_member)
        return is_member

    async def may_offer_post(self, guild_id: int, channel_id: int | None) -> bool:
        """The player's rights are checked when they ask for it."""
        if not (channel_id and await self._services.installs.is_in(guild_id)):
            return False
        return await self._is_game_channel(guild_id, channel_id)

    async def check_post(self, actor: Actor, *, by_bot: bool = True) -> None:
        """Refuse unless the player can write in the actor's channel, and the bot too if it must."""
        if not (actor.guild_id and await self._services.installs.is_in(actor.guild_id)):
            raise Refusal(WebReason.CANNOT_POST)
        if by_bot and not await self._is_game_channel(actor.guild_id, actor.channel_id):
            raise Refusal(WebReason.NOT_A_GAME_CHANNEL)
        try:
            async with asyncio.timeout(_CHANNEL_WAIT):
                await self._check_post(actor, actor.guild_id, by_bot)
        except discord.NotFound as error:
            is_gone = error.code in _UNKNOWN_PLAYER
            raise Refusal(WebReason.CANNOT_WRITE if is_gone else WebReason.CANNOT_POST) from None
        except _UNANSWERED:
            raise Refusal(WebReason.CANNOT_POST) from None

    async def _is_game_channel(self, guild_id: int, channel_id: int) -> bool:
        chosen = await self._services.guilds.game_channels(guild_id)
        return not chosen or channel_id in chosen or await self._parent_of(channel_id) in chosen

    async def _parent_of(self, channel_id: int) -> int | None:
        """Of a thread. The cache has no archived one, and nothing of another process's shard."""
        if channel_id in self._parents:
            return self._parents[channel_id]
        try:
            async with asyncio.timeout(_MEMBER_WAIT):
                if not (channel := self._client.get_channel(channel_id)):
                    await self._channels.wait()
                    channel = await self._client.fetch_channel(channel_id)
        except _UNANSWERED:
            return None
        if len(self._parents) >= _MOST_REMEMBERED:
            self._parents.clear()
        parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
        return self._parents.setdefault(channel_id, parent_id)

    def _remember(self, player_id: int, guild_id: int, is_member: bool) -> None:
        self._answers.pop((player_id, guild_id), None)
        self._answers[player_id, guild_id] = (time.monotonic(), is_member)
        if len(self._answers) > _MOST_REMEMBERED:
            del self._answers[next(iter(self._answers))]

    async def _ask(self, player_id: int, guild_id: int) -> bool:
        try:
            async with asyncio.timeout(_MEMBER_WAIT):
                await discord_private.roles_of(self._client, guild_id, player_id)
        except discord.NotFound as error:
            if error.code in _UNKNOWN_PLAYER:
                return False
            raise
        return True

    async def _check_post(self, actor: Actor, guild_id: int, by_bot: bool) -> None:
        assert self._client.user
        player_id, channel_id = actor.player_id, actor.channel_id
        await self._channels.wait()
        # The server may be on another process's shard.
        guild = self._client.get_guild(guild_id) or await self._client.fetch_guild(guild_id)
        channel = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
        if not await _may_write(channel, await guild.fetch_member(player_id)):
            raise Refusal(WebReason.CANNOT_WRITE)
        me = guild.me or await guild.fetch_member(self._client.user.id)
        if by_bot and not await _may_write(channel, me):
            raise Refusal(WebReason.CANNOT_POST)
