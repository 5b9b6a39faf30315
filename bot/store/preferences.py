"""What each player has chosen in /settings."""

from bot.records import BoardStyle, Preferences, ThemeName
from bot.store.database import Database, Row, Statement

DEFAULTS = Preferences()


def from_row(row: Row) -> Preferences:
    if row["theme"] is None:
        return DEFAULTS
    return Preferences(
        ThemeName(row["theme"]), BoardStyle(row["style"]), bool(row["private"]), bool(row["duels"])
    )


async def load(database: Database, player_id: int) -> Preferences:
    rows = await database.fetch("SELECT * FROM preferences WHERE player_id = ?1", player_id)
    return from_row(rows[0]) if rows else DEFAULTS


async def language(database: Database, player_id: int) -> str | None:
    """It is not in `Preferences`, a released tuple that callers may unpack."""
    rows = await database.fetch("SELECT language FROM preferences WHERE player_id = ?1", player_id)
    return rows[0]["language"] if rows else None


def save(player_id: int, name: str, choice: str | bool) -> Statement:
    """Save one preference, so that two changed at once do not undo each other."""
    if name not in Preferences._fields:
        raise KeyError(name)
    return _set(player_id, name, int(choice) if isinstance(choice, bool) else choice)


def save_language(player_id: int, code: str | None) -> Statement:
    return _set(player_id, "language", code)


def _set(player_id: int, name: str, value: str | int | None) -> Statement:
    return Statement(
        f"""INSERT INTO preferences (player_id, {name}) VALUES (?1, ?2)
            ON CONFLICT (player_id) DO UPDATE SET {name} = excluded.{name}""",
        (player_id, value),
    )
