"""Getting the database ready as the bot starts, and looking after it while the bot runs."""

import asyncio
import logging
import os
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress
from pathlib import Path

from bot.common.retry import retry_forever
from bot.db import meta
from bot.db.database import Database
from bot.db.files import InUse, clear_partial, keep_private, using
from bot.db.schema import migrate, refuse_foreign, schema_version, shipped_migrations
from bot.db.sqlite import LOCK_WAIT, SQLite
from bot.features.privacy import receipts
from bot.host import dates
from bot.host.backups import Backups
from bot.jobs.scheduler import Job

log = logging.getLogger(__name__)

# Platforms that throw a container's own disk away, by a variable that each one sets.
_PLATFORMS = {"RAILWAY_SERVICE_ID": "Railway", "FLY_APP_NAME": "Fly"}
# docs/privacy.md promises a minute, which leaves time for a long read to end.
_SCRUB_SECONDS = 15


def wipe_warning(database: Database) -> str | None:
    platform = next((name for sign, name in _PLATFORMS.items() if sign in os.environ), None)
    if not (platform and isinstance(database, SQLite)):
        return None
    if database.path.parent.stat().st_dev != Path("/").stat().st_dev:
        return None
    return (
        f"{database.name} is not on a volume, so {platform} will wipe every game at the next "
        "deploy. Mount a volume on its folder: see docs/platforms.md."
    )


async def _prepare(database: Database, backups: Backups | None) -> None:
    await refuse_foreign(database)
    version = await schema_version(database)
    scripts = shipped_migrations(database)
    if backups and not version:
        backups.start_tomorrow(time.time())
    elif backups and version < len(scripts):
        await backups.before_upgrade(time.time())
    if await migrate(database, scripts):
        if not version:
            log.info(
                "Made a new, empty database: %s. If the bot had games before, stop it, and check "
                "DATABASE_URL and the folder that you start it from.",
                database.name,
            )
        log.info("Brought the database's tables up to date.")
    await meta.probe(database)


async def _prepare_file(database: SQLite, backups: Backups | None) -> None:
    """One process at a time, or a second could back up what the first has already upgraded."""
    while True:
        with suppress(InUse), using(Path(f"{database.path}.start"), alone=True):
            await _prepare(database, backups)
            # For a backup that was put in place by hand.
            await receipts.erase_again(database, database.journal.receipts())
            return
        await asyncio.sleep(0.1)


async def _inspect(path: Path, backups: Backups | None) -> None:
    """Opening it for play would make a missing file, and change another program's."""
    version = 0
    if path.exists():
        async with aclosing(SQLite(path, create=False)) as untouched:
            await refuse_foreign(untouched)
            version = await schema_version(untouched)
        keep_private(path)
    if backups and not version:
        backups.refuse_fresh_start()


@asynccontextmanager
async def open_database(database: Database, backups: Backups | None) -> AsyncIterator[None]:
    """Bring the database up to date, and keep it from being replaced until it is closed."""
    async with AsyncExitStack() as stack:
        if isinstance(database, SQLite):
            stack.enter_context(using(database.path, alone=False, patience=LOCK_WAIT))
            stack.push_async_callback(database.aclose)
            clear_partial(database.path)
            if backups and not backups.folder.is_relative_to(database.path.parent):
                database.journal.also_in(backups.folder)
            await _inspect(database.path, backups)
            await _prepare_file(database, backups)
            # A stop must not claim that every game is saved, if their file is gone.
            stack.callback(database.check_files)
        else:
            stack.push_async_callback(database.aclose)
            await retry_forever(lambda: _prepare(database, backups))
        log.info("Games are saved in %s", database.name)
        if warning := wipe_warning(database):
            log.warning("%s", warning)
        yield


def upkeep_jobs(database: Database, backups: Backups | None) -> list[Job]:
    scrubbed_at = mended_at = 0

    async def mend_dates(now: int) -> None:
        nonlocal mended_at
        if not mended_at:
            await database.commit(*dates.mend_future(now))
            mended_at = now

    if not isinstance(database, SQLite):
        return [mend_dates]

    async def tend(now: int) -> None:
        nonlocal scrubbed_at
        database.check_files()
        if abs(now - scrubbed_at) >= _SCRUB_SECONDS and await database.scrub():
            scrubbed_at = now

    return [mend_dates, tend, *([backups.daily] if backups else [])]
