"""Moving a server's champion's role to last week's winner."""

import discord

from bot.services.champions import Crown
from bot.services.servers import Fault, Server
from cogs.ui.client import GameClient
from cogs.ui.courier import Courier, fault_of
from cogs.ui.powers import is_powerful

__all__ = ["Crowning"]

_FAULTS = {
    10007: Fault.MEMBER_LEFT,
    10011: Fault.GONE,
    10013: Fault.MEMBER_LEFT,
    50001: Fault.FORBIDDEN,
    50013: Fault.FORBIDDEN,
    60003: Fault.TWO_FACTOR,
}
# For the server's audit log.
_REASON = "2048: last week's winner"


class Crowning:
    """It asks Discord and not the cache, as the server may be on another process's shard."""

    def __init__(self, client: GameClient, courier: Courier) -> None:
        self._client = client
        self._courier = courier

    async def settle(self, server_id: int, now: int) -> None:
        """One change at a time, each from a new read, until the role is where it belongs."""
        services = self._client.services
        while True:
            server = await services.servers.settings(server_id)
            rightful = await services.champions.rightful(server, now)
            if server.given and server.given != rightful:
                fault, given = await self._take(server, server.given), None
            elif rightful and not server.given:
                fault, given = await self._give(server, rightful), rightful
            elif server.role_fault:
                # It is of an award that is no longer due.
                fault, given = None, server.given
            else:
                return
            if fault:
                await services.champions.note_fault(server, fault)
                return
            await services.champions.note_given(server, given)

    async def _take(self, server: Server, crown: Crown) -> Fault | None:
        try:
            await self._courier.pace()
            await self._client.http.remove_role(
                server.id, crown.player_id, crown.role_id, reason=_REASON
            )
        except discord.HTTPException as error:
            fault = fault_of(error, _FAULTS)
            # A role that cannot be taken back must not hold up the one that has replaced it.
            is_replaced = server.role_id not in (None, crown.role_id)
            if fault not in (Fault.GONE, Fault.MEMBER_LEFT) and not is_replaced:
                return fault
        return None

    async def _give(self, server: Server, crown: Crown) -> Fault | None:
        try:
            await self._courier.pace()
            guild = await self._client.fetch_guild(server.id, with_counts=False)
            role = guild.get_role(crown.role_id)
            if role is None:
                return Fault.GONE
            await self._courier.pace()
            if is_powerful(role, await guild.fetch_channels()):
                return Fault.POWERFUL
            await self._courier.pace()
            await self._client.http.add_role(server.id, crown.player_id, role.id, reason=_REASON)
        except discord.HTTPException as error:
            return fault_of(error, _FAULTS)
        return None
