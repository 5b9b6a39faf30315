"""Facts about this install, shared by all of its processes."""

import secrets

from bot.db.database import Database, Statement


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
    """A write to a row that nothing reads. One that changed no page would work on a full disk."""
    return Statement(
        """INSERT INTO meta (name, value) VALUES ('probe', '')
           ON CONFLICT (name) DO UPDATE SET value = CASE meta.value WHEN '' THEN '.' ELSE '' END"""
    )


async def probe(database: Database) -> None:
    """Find out whether writing works, and leave nothing behind."""
    await database.commit(touch(), Statement("DELETE FROM meta WHERE name = 'probe'"))


async def named(database: Database, prefix: str) -> dict[str, str]:
    """The values whose names begin with `prefix` and a colon, by the rest of their names."""
    rows = await database.scan("SELECT name, value FROM meta WHERE name LIKE ?1", f"{prefix}:%")
    return {name.removeprefix(f"{prefix}:"): value for name, value in rows}


def add(name: str, value: str = "") -> Statement:
    """Keeps the value that is there, if any."""
    return swap(name, None, value)._replace(guard=False)


def put(name: str, value: str) -> Statement:
    return Statement(
        "INSERT INTO meta VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE SET value = ?2",
        (name, value),
    )


def remove(name: str) -> Statement:
    """Conflicts if it is not there."""
    return Statement("DELETE FROM meta WHERE name = ?1", (name,), guard=True)


async def secret(database: Database, name: str, size: int = 32) -> bytes:
    """One of the install's keys, made on first use."""
    while (key := await get(database, name)) is None:
        await database.commit(add(name, secrets.token_hex(size)))
    return bytes.fromhex(key)
