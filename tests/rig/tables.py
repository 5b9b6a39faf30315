"""Looking at all that a database holds."""

from bot.store.schema import LEDGER


async def dump(database):
    return {
        table: [dict(row) for row in await database.fetch(f"SELECT * FROM {table}")]
        for table in await database.tables()
        if table != LEDGER
    }
