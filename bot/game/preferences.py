"""What each player has chosen in /settings."""

from bot.db.database import Database, Row, Statement
from bot.game.models import BoardStyle, Preferences
from bot.render.themes import ThemeName

DEFAULTS = Preferences()


def from_row(row: Row) -> Preferences:
    if row["theme"] is None:
        return DEFAULTS
    return Preferences(
        ThemeName(row["theme"]),
        BoardStyle(row["style"]),
        bool(row["private"]),
        bool(row["duels"]),
        row["language"],
        bool(row["watchers"]),
    )


async def load(database: Database, player_id: int) -> Preferences:
    rows = await database.fetch("SELECT * FROM preferences WHERE player_id = ?1", player_id)
    return from_row(rows[0]) if rows else DEFAULTS


def save(player_id: int, name: str, choice: str | bool | None) -> Statement:
    """Save one preference, so that two changed at once do not undo each other."""
    if name not in Preferences._fields:
        raise KeyError(name)
    return Statement(
        f"""INSERT INTO preferences (player_id, {name}) VALUES (?1, ?2)
            ON CONFLICT (player_id) DO UPDATE SET {name} = excluded.{name}""",
        (player_id, int(choice) if isinstance(choice, bool) else choice),
        players=[player_id],
    )


class PreferenceService:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, player_id: int) -> Preferences:
        return await load(self._database, player_id)

    async def choose(self, player_id: int, name: str, choice: str | bool | None) -> Preferences:
        await self._database.commit(save(player_id, name, choice))
        return await self.of(player_id)
