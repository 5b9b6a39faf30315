"""A program written against the release: its own extensions, on top of today's modules."""

import asyncio
import os
import runpy
from pathlib import Path

from bot.services.catalogue import Services
from bot.store.address import database_at
from bot.store.schema import migrate, shipped_migrations
from cogs.ui.client import GameClient


class Client(GameClient):
    async def setup_hook(self):
        for path in Path(os.environ["RELEASE"], "cogs").glob("[!_]*.py"):
            await runpy.run_path(str(path))["setup"](self)


async def main():
    database = database_at("2048.db", create=True)
    await migrate(database, shipped_migrations(database))
    await Client(Services(database), shard_count=1).start(os.environ["DISCORD_TOKEN"])


if __name__ == "__main__":
    asyncio.run(main())
