"""Bringing a database's schema up to date."""

from collections.abc import Sequence
from importlib.resources import files

from bot.common.errors import DatabaseFault, HostError
from bot.db.database import Database

LEDGER = "migrations"


def shipped_migrations(database: Database) -> list[str]:
    scripts = (files("migrations") / database.dialect).iterdir()
    ordered = sorted(scripts, key=lambda script: script.name)
    return [script.read_text("utf-8") for script in ordered if script.name.endswith(".sql")]


async def refuse_foreign(database: Database) -> None:
    """Refuse another program's database, which may well have a table of migrations too."""
    tables = await database.tables()
    if tables and not {LEDGER, "meta", "games", "moves"} <= set(tables):
        raise HostError(
            f"{database.name} is another program's database: it has the table {tables[0]!r}, and "
            "not this bot's. Name the bot's own database, or a new one."
        )


async def schema_version(database: Database) -> int:
    """How many migrations the database has had. One from a newer release is refused."""
    if LEDGER not in await database.tables():
        return 0
    ((version,),) = await database.fetch(f"SELECT COUNT(*) FROM {LEDGER}")
    if version > len(shipped_migrations(database)):
        raise HostError(
            f"The database {database.name} was written by a newer release of this bot. "
            "Upgrade the bot, or restore a backup made by this release."
        )
    return int(version)


async def migrate(database: Database, scripts: Sequence[str]) -> int:
    """Apply those of `scripts` that the database lacks, all or none. Returns how many it lacked."""
    version = await schema_version(database)
    steps = [
        f"INSERT INTO {LEDGER} VALUES ({number});\n{script}"
        for number, script in enumerate(scripts[version:], start=version + 1)
    ]
    if not steps:
        return 0
    ledger = f"CREATE TABLE IF NOT EXISTS {LEDGER} (number BIGINT NOT NULL PRIMARY KEY);"
    try:
        await database.run_script("\n".join([ledger, *steps]))
    except DatabaseFault as fault:
        # Of processes that start together, all but one fail on the ledger's key.
        if await schema_version(database) >= len(scripts):
            return 0
        raise DatabaseFault(f"{fault} The upgrade was undone, and no data has changed.") from None
    return len(steps)
