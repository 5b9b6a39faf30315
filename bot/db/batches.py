"""Deleting many rows a few at a time, so that moves are saved in between."""

from bot.db.database import Database, Statement

DELETED_AT_ONCE = 200


async def drain(database: Database, table: str, key: str, which: str, *arguments: object) -> None:
    """Delete the rows for which the SQL `which` holds. `key` is the columns that tell one."""
    batch = f"SELECT {key} FROM {table} WHERE {which} LIMIT {DELETED_AT_ONCE}"
    delete = Statement(f"DELETE FROM {table} WHERE ({key}) IN ({batch})", arguments)
    while await database.fetch(f"SELECT 1 FROM {table} WHERE {which} LIMIT 1", *arguments):
        await database.commit(delete)
