"""Copying one database into another, of either kind."""

from collections.abc import Callable, Sequence
from hashlib import blake2b

from bot.common.errors import HostError
from bot.db.database import Bulk, Database, Row
from bot.db.schema import LEDGER, migrate, refuse_foreign, schema_version, shipped_migrations

# Called with the rows handled so far and the rows in all. Each is handled twice: copied, verified.
Progress = Callable[[int, int], None]

# A bot that has merely been started has written to this table, but has no data to lose.
REPLACEABLE = "meta"


def _fingerprint(rows: Sequence[Row]) -> int:
    """A sum, so that the order in which a database returns its rows does not matter."""
    return sum(
        int.from_bytes(blake2b(repr(tuple(row)).encode(), digest_size=16).digest()) for row in rows
    )


async def _count(bulk: Bulk, table: str) -> int:
    return sum([rows[0][0] async for rows in bulk.batches(f"SELECT COUNT(*) FROM {table}")])


async def _prepare(source: Database, target: Database) -> list[str]:
    """Give the target the source's schema, and return the tables to copy."""
    await refuse_foreign(source)
    version = await schema_version(source)
    if not version:
        raise HostError(f"{source.name} is not one of this bot's databases. Check the address.")
    target_version = await schema_version(target)
    if not target_version and await target.tables():
        raise HostError(f"{target.name} already has data. Copy into a new, empty database.")
    if target_version > version:
        raise HostError(f"{target.name} has a newer schema. Copy into a new, empty database.")
    await migrate(target, shipped_migrations(target)[:version])
    return [table for table in await target.tables() if table != LEDGER]


async def copy_database(source: Database, target: Database, progress: Progress) -> int:
    """Copy one moment of the source, verify it, and only then commit. Returns the rows copied."""
    tables = await _prepare(source, target)
    async with source.bulk(write=False) as reading, target.bulk(write=True) as writing:
        for table in tables:
            if table != REPLACEABLE and await _count(writing, table):
                raise HostError(f"{target.name} already has data. Copy into a new, empty database.")
        await writing.run(f"DELETE FROM {REPLACEABLE}", [()])
        total = sum([await _count(reading, table) for table in tables])
        handled = 0
        for table in tables:
            difference = 0
            async for rows in reading.batches(f"SELECT * FROM {table}"):
                places = ", ".join(f"?{column + 1}" for column in range(len(rows[0])))
                await writing.run(f"INSERT INTO {table} VALUES ({places})", list(map(tuple, rows)))
                difference += _fingerprint(rows)
                handled += len(rows)
                progress(handled, 2 * total)
            async for rows in writing.batches(f"SELECT * FROM {table}"):
                difference -= _fingerprint(rows)
                handled += len(rows)
                progress(handled, 2 * total)
            if difference:
                raise HostError(
                    f"The copy of the table {table} differs from the original, so nothing was "
                    "kept. Run `2048-bot doctor` on the source."
                )
    return total
