"""Looking at all that a database holds."""

import json

from bot.db.schema import LEDGER


async def exported(services, actor):
    return json.loads("".join([piece async for piece in services.privacy.export(actor)]))


async def dump(database):
    return {
        table: [dict(row) for row in await database.fetch(f"SELECT * FROM {table}")]
        for table in await database.tables()
        if table != LEDGER
    }
