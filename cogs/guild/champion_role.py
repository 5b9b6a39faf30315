"""Moving a server's champion's role to last week's winner."""

from dataclasses import replace

import discord

from bot.game.guild_models import Crown, Fault, Hold, Server, Unreturned
from cogs._client import GameClient
from cogs._outbox import Courier, fault_of
from cogs.guild.permissions import is_powerful, sees_every_channel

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


class Crowning:
    """It asks Discord and not the cache, as the server may be on another process's shard."""

    def __init__(self, client: GameClient, courier: Courier) -> None:
        self._client = client
        self._courier = courier
        self._champions = client.services.champions

    async def settle(self, server_id: int, now: int) -> None:
        """One change at a time, each from a new read, until the role is where it belongs."""
        champions, servers = self._champions, self._client.services.servers
        server = await servers.settings(server_id)
        for unreturned in await champions.unreturned(server):
            if await self._remove(server, unreturned) is None:
                await champions.note_returned(server, unreturned)
        while True:
            server = await servers.settings(server_id)
            given, rightful = server.given, await champions.rightful(server, now)
            if given and given != rightful:
                fault = await self._take(server, given)
            elif rightful and (not given or given.hold is Hold.GIVING):
                fault = await self._give(server, rightful)
            elif server.role_fault:
                # It is of an award that is no longer due.
                await champions.note_given(server, given)
                continue
            else:
                return
            if fault:
                await champions.note_fault(server, fault)
                return

    async def _take(self, server: Server, crown: Crown) -> Fault | None:
        fault = None if crown.hold is Hold.HAD_BEFORE else await self._remove(server, crown)
        if fault is None:
            await self._champions.note_given(server, None)
        elif server.role_id not in (None, crown.role_id):
            # A role that cannot be taken back must not hold up the one that has replaced it.
            await self._champions.note_unreturned(server)
        else:
            return fault
        return None

    async def _give(self, server: Server, crown: Crown) -> Fault | None:
        try:
            if fault := await self._check(server, crown.role_id):
                return fault
            if not server.given:
                unreturned = await self._champions.unreturned(server)
                is_a_gift = (crown.player_id, crown.role_id) in unreturned
                if not is_a_gift and await self._has_role(server, crown):
                    await self._champions.note_given(server, replace(crown, hold=Hold.HAD_BEFORE))
                    return None
                await self._champions.note_given(server, replace(crown, hold=Hold.GIVING))
            await self._courier.pace()
            await self._client.http.add_role(
                server.id, crown.player_id, crown.role_id, reason=REASON
            )
        except discord.HTTPException as error:
            return fault_of(error, _FAULTS)
        await self._champions.note_given(server, crown)
        return None

    async def _check(self, server: Server, role_id: int) -> Fault | None:
        await self._courier.pace()
        guild = await self._client.fetch_guild(server.id, with_counts=False)
        role = guild.get_role(role_id)
        if role is None:
            return Fault.GONE
        await self._courier.pace()
        if is_powerful(role, await guild.fetch_channels()):
            return Fault.POWERFUL
        if role_id != server.own_role_id and not await self._sees_every_channel(server):
            return Fault.UNCHECKED
        return None

    async def _sees_every_channel(self, server: Server) -> bool:
        """Only the gateway tells: a request's answer leaves hidden channels out."""
        await self._client.wait_until_ready()
        guild = self._client.get_guild(server.id)
        if guild and not guild.unavailable:
            return sees_every_channel(guild)
        return server.sees_every_channel

    async def _remove(self, server: Server, held: Crown | Unreturned) -> Fault | None:
        """None once they do not have it."""
        try:
            # Discord may refuse to remove even a role that a manager has removed already.
            if await self._has_role(server, held):
                await self._courier.pace()
                await self._client.http.remove_role(
                    server.id, held.player_id, held.role_id, reason=REASON
                )
        except discord.HTTPException as error:
            fault = fault_of(error, _FAULTS)
            return None if fault in (Fault.GONE, Fault.MEMBER_LEFT) else fault
        return None

    async def _has_role(self, server: Server, held: Crown | Unreturned) -> bool:
        await self._courier.pace()
        member = await self._client.http.get_member(server.id, held.player_id)
        return held.role_id in map(int, member["roles"])
