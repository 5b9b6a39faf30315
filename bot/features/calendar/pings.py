"""The role that a server's starts ping. Only Discord knows who has it."""

from bot.db.database import Database
from bot.features.calendar import store
from bot.features.calendar.models import PingRole


class PingService:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def role(self, guild_id: int) -> PingRole | None:
        return await store.ping_role(self._database, guild_id)

    async def role_to_ping(self, guild_id: int) -> int | None:
        role = await self.role(guild_id)
        return role.id if role and role.is_on else None

    async def choose(self, guild_id: int, role: PingRole) -> None:
        await self._database.commit(store.save_ping_role(guild_id, role))

    async def forget(self, guild_id: int, role_id: int) -> None:
        await self._database.commit(store.forget_ping_role(guild_id, role_id))
