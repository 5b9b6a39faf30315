"""Who should hold a server's champion's role, and who does."""

from dataclasses import dataclass

from bot.common.clock import DAY
from bot.db.database import Database
from bot.game import guild_store as servers
from bot.game import removals, scores
from bot.game.guild_models import Crown, Fault, Server, Unreturned
from bot.game.ladders import Ladder

_WEEK = 7 * DAY
# Day 0 was a Thursday.
_FIRST_MONDAY = 4 * DAY


@dataclass(frozen=True)
class RoleStatus:
    rightful: Crown | None
    unreturned: list[Unreturned]
    # Of those players and the holder. None for one who is not in the rankings.
    names: dict[int, str | None]
    next_award_at: int


class Champions:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def rightful(self, server: Server, now: int) -> Crown | None:
        if server.role_id is None:
            return None
        week = Ladder.WEEK.on(now // DAY - 7)
        winner = await scores.winner(self._database, server.id, week)
        return Crown(server.role_id, winner.player_id, week) if winner else None

    async def unreturned(self, server: Server) -> list[Unreturned]:
        return await servers.unreturned(self._database, server.id)

    async def status(self, server: Server, now: int) -> RoleStatus:
        rightful, unreturned = await self.rightful(server, now), await self.unreturned(server)
        players = {each.player_id for each in (rightful, server.given, *unreturned) if each}
        names = {
            player_id: (await removals.footing(self._database, player_id, server.id)).name
            for player_id in players
        }
        return RoleStatus(rightful, unreturned, names, now + _WEEK - (now - _FIRST_MONDAY) % _WEEK)

    async def retry(self, server_id: int) -> None:
        await self._database.commit(
            servers.change(server_id, role_fault=None), servers.recrown(server_id)
        )

    async def note_channels(self, server_id: int, sees_every_channel: bool) -> None:
        await self._database.commit(
            servers.change(server_id, sees_every_channel=int(sees_every_channel)),
            servers.recrown(server_id),
        )

    async def note_given(self, server: Server, crown: Crown | None) -> None:
        statements = [servers.note_role(server.id, crown)]
        if crown:
            statements.append(servers.remove_unreturned(server.id, crown.player_id, crown.role_id))
        await self._database.commit(*statements)

    async def note_unreturned(self, server: Server) -> None:
        await self._database.commit(
            servers.add_unreturned(server.id), servers.note_role(server.id, None)
        )

    async def note_returned(self, server: Server, returned: Unreturned) -> None:
        await self._database.commit(servers.remove_unreturned(server.id, *returned))

    async def note_fault(self, server: Server, fault: Fault) -> None:
        await self._database.commit(
            servers.change(server.id, role_fault=fault), servers.forget_erased_champion(server.id)
        )
