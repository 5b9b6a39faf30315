"""The language that a player has chosen in place of their Discord's."""

from bot.store import preferences
from bot.store.database import Database

__all__ = ["Languages"]


class Languages:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def chosen_by(self, player_id: int) -> str | None:
        return await preferences.language(self._database, player_id)

    async def choose(self, player_id: int, code: str | None) -> None:
        await self._database.commit(preferences.save_language(player_id, code))
