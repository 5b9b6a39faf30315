"""Facts about this install, shared by all of its processes."""

from bot.store.database import Database, Statement


async def get(database: Database, name: str) -> str | None:
    rows = await database.fetch("SELECT value FROM meta WHERE name = ?1", name)
    return rows[0][0] if rows else None


def swap(name: str, old: str | None, new: str) -> Statement:
    """Conflicts unless the value is still `old`."""
    if old is None:
        return Statement(
            "INSERT INTO meta (name, value) VALUES (?1, ?2) ON CONFLICT DO NOTHING",
            (name, new),
            guard=True,
        )
    return Statement(
        "UPDATE meta SET value = ?3 WHERE name = ?1 AND value = ?2", (name, old, new), guard=True
    )


def touch() -> Statement:
    """A write that changes nothing, to find out whether writing works."""
    return Statement("UPDATE meta SET value = value")
