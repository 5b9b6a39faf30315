"""Moving a server's champion's role to last week's winner."""

from dataclasses import replace

import discord

from bot import discord_private
from bot.game.guild_models import CHAMPION, Award, Fault, GuildSettings, Hold, Unreturned
from cogs._client import BaseCog
from cogs._kit.obstacles import is_powerful, sees_every_channel
from cogs._outbox import GRACE_SECONDS, fault_of

_FAULTS = {
    10007: Fault.MEMBER_LEFT,
    10011: Fault.GONE,
    10013: Fault.MEMBER_LEFT,
    50001: Fault.FORBIDDEN,
    50013: Fault.FORBIDDEN,
    60003: Fault.TWO_FACTOR,
}
# For the server's audit log.
REASON = "2048: last week's winner"


class ChampionRole(BaseCog):
    """It asks Discord and not the cache, as the server may be on another process's shard."""

    async def cog_load(self) -> None:
        self._champions = self.services.champions
        self.services.scheduler.add(lambda now: self._champions.queue(now - GRACE_SECONDS))
        self.client.sender.register(CHAMPION, self.settle)

    async def settle(self, guild_id: int, now: int) -> None:
        """One change at a time, each from a new read, until the role is where it belongs."""
        champions, servers = self._champions, self.services.guilds
        settings = await servers.settings(guild_id)
        for unreturned in await champions.unreturned(settings):
            if await self._remove(settings, unreturned) is None:
                await champions.note_returned(settings, unreturned)
        while True:
            settings = await servers.settings(guild_id)
            given, rightful = settings.given, await champions.rightful(settings, now)
            if given and given != rightful:
                fault = await self._take(settings, given)
            elif rightful and (not given or given.hold is Hold.GIVING):
                fault = await self._give(settings, rightful)
            elif settings.role_fault:
                # It is of an award that is no longer due.
                await champions.note_given(settings, given)
                continue
            else:
                return
            if fault:
                await champions.note_fault(settings, fault)
                return

    async def _take(self, settings: GuildSettings, award: Award) -> Fault | None:
        fault = None if award.hold is Hold.HAD_BEFORE else await self._remove(settings, award)
        if fault is None:
            await self._champions.note_given(settings, None)
        elif settings.role_id not in (None, award.role_id):
            # A role that cannot be taken back must not hold up the one that has replaced it.
            await self._champions.note_unreturned(settings)
        else:
            return fault
        return None

    async def _give(self, settings: GuildSettings, award: Award) -> Fault | None:
        try:
            if fault := await self._check(settings, award.role_id):
                return fault
            if not settings.given:
                unreturned = await self._champions.unreturned(settings)
                is_a_gift = (award.player_id, award.role_id) in unreturned
                if not is_a_gift and await self._has_role(settings, award):
                    await self._champions.note_given(settings, replace(award, hold=Hold.HAD_BEFORE))
                    return None
                await self._champions.note_given(settings, replace(award, hold=Hold.GIVING))
            await self.client.sender.pace()
            await discord_private.set_role(
                self.client, settings.id, award.player_id, award.role_id, given=True, reason=REASON
            )
        except discord.HTTPException as error:
            return fault_of(error, _FAULTS)
        await self._champions.note_given(settings, award)
        return None

    async def _check(self, settings: GuildSettings, role_id: int) -> Fault | None:
        await self.client.sender.pace()
        guild = await self.client.fetch_guild(settings.id, with_counts=False)
        role = guild.get_role(role_id)
        if role is None:
            return Fault.GONE
        await self.client.sender.pace()
        if is_powerful(role, await guild.fetch_channels()):
            return Fault.POWERFUL
        if role_id != settings.own_role_id and not await self._sees_every_channel(settings):
            return Fault.UNCHECKED
        return None

    async def _sees_every_channel(self, settings: GuildSettings) -> bool:
        """Only the gateway tells: a request's answer leaves hidden channels out."""
        await self.client.wait_until_ready()
        guild = self.client.get_guild(settings.id)
        if guild and not guild.unavailable:
            return sees_every_channel(guild)
        return settings.sees_every_channel

    async def _remove(self, settings: GuildSettings, held: Award | Unreturned) -> Fault | None:
        """None once they do not have it."""
        try:
            # Discord may refuse to remove even a role that a manager has removed already.
            if await self._has_role(settings, held):
                await self.client.sender.pace()
                await discord_private.set_role(
                    self.client,
                    settings.id,
                    held.player_id,
                    held.role_id,
                    given=False,
                    reason=REASON,
                )
        except discord.HTTPException as error:
            fault = fault_of(error, _FAULTS)
            return None if fault in (Fault.GONE, Fault.MEMBER_LEFT) else fault
        return None

    async def _has_role(self, settings: GuildSettings, held: Award | Unreturned) -> bool:
        await self.client.sender.pace()
        roles = await discord_private.roles_of(self.client, settings.id, held.player_id)
        return held.role_id in roles
