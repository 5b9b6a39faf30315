"""Who should hold a server's champion's role, and who does."""

from bot.records import DAY, Ladder
from bot.store import results, servers
from bot.store.database import Database
from bot.store.servers import Crown, Fault, Server

__all__ = ["Champions", "Crown"]


class Champions:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def rightful(self, server: Server, now: int) -> Crown | None:
        if server.role_id is None:
            return None
        week = Ladder.WEEK.on(now // DAY - 7)
        winner = await results.winner(self._database, server.id, week)
        return Crown(server.role_id, winner.player_id, week) if winner else None

    async def retry(self, server_id: int) -> None:
        await self._database.commit(
            servers.change(server_id, role_fault=None), servers.recrown(server_id)
        )

    async def note_given(self, server: Server, crown: Crown | None) -> None:
        await self._database.commit(servers.note_role(server.id, crown))

    async def note_fault(self, server: Server, fault: Fault) -> None:
        await self._database.commit(
            servers.change(server.id, role_fault=fault), servers.forget_erased_champion(server.id)
        )
