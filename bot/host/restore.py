"""Copying a database, backing one up and restoring one."""

from contextlib import AsyncExitStack, aclosing, suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Never

from tqdm import tqdm

from bot.common.errors import DatabaseFault, HostError
from bot.db.address import database_at
from bot.db.copy import copy_database
from bot.db.database import Database, Statement
from bot.db.files import files_of, inherit_owner, keep_private, partial_file, replace, using
from bot.db.journal import Journal
from bot.db.sqlite import SQLite
from bot.features.privacy import receipts
from bot.host import dates

_BAR = "Copying and verifying: {percentage:3.0f}%|{bar}| {remaining} left"


async def _copy_with_progress(source: Database, target: Database) -> int:
    async with aclosing(target), AsyncExitStack() as stack:
        # Made at the first rows, so that no empty bar stands above a refusal.
        @cache
        def bar(total: int) -> "tqdm[Never]":
            return stack.enter_context(tqdm(total=total, bar_format=_BAR))

        def show(handled: int, total: int) -> None:
            bar(total).update(handled - bar(total).n)

        return await copy_database(source, target, show)


async def _copy_to_file(source: Database, path: Path) -> int:
    if path.exists():
        return await _copy_with_progress(source, SQLite(path, create=False))
    if files_of(path):
        raise HostError(
            f"{files_of(path)[0]} is left from an earlier database, and would damage the new one. "
            "Choose another name, or use `2048-bot restore`."
        )
    with partial_file(path) as partial:
        rows = await _copy_with_progress(source, SQLite(partial, create=True))
        partial.rename(path)
    return rows


async def copy(source_address: str, target_address: str) -> None:
    target = database_at(target_address, create=True)
    async with aclosing(database_at(source_address)) as source:
        if isinstance(target, SQLite):
            with using(target.path, alone=True):
                rows = await _copy_to_file(source, target.path)
        else:
            rows = await _copy_with_progress(source, target)
    print(f"Copied and verified {rows:,} rows from {source.name} to {target.name}")


async def backup(database_url: str, file: str) -> None:
    """A backup is a SQLite file, whichever kind of database it is taken from."""
    target = database_at(file, create=True)
    if not isinstance(target, SQLite):
        raise HostError("A backup goes to a file. For another database, use copy-database.")
    if target.path.exists():
        raise HostError(f"{target.path} already exists. Give the backup a new file's name.")
    await copy(database_url, file)


async def _receipts_in(path: Path) -> set[str]:
    with suppress(DatabaseFault):
        async with aclosing(SQLite(path, create=False)) as database:
            return await receipts.kept(database)
    return set()


async def _catch_up(restored: Database, journal: Journal, replaced: Path | None = None) -> None:
    """Redo what has happened since the backup and must not be undone."""
    erased = journal.receipts() | (await _receipts_in(replaced) if replaced else set())
    async with aclosing(restored):
        tables = await restored.tables()
        await restored.commit(*dates.note_posted(journal.posted_until(), tables))
        if "browsers" in tables:
            # Any of them may have been signed out since.
            await restored.commit(Statement("DELETE FROM browsers"))
        if count := await receipts.erase_again(restored, erased):
            print(f"Players who erased their data since that backup stay erased: {count:,}.")


async def restore(database_url: str, file: str) -> None:
    """The database is touched only once a verified copy of the backup stands ready beside it."""
    target = database_at(database_url, create=True)
    if not isinstance(target, SQLite):
        # Which takes only an empty database, and so replaces nothing.
        await copy(file, database_url)
        return await _catch_up(target, target.journal)
    path = target.path.resolve()
    kept = path.with_name(f"{path.stem}-replaced-{datetime.now(UTC):%Y-%m-%d-%H%M%S}{path.suffix}")
    async with aclosing(database_at(file)) as source:
        if isinstance(source, SQLite) and source.path.resolve() == path:
            raise HostError(f"{path} is the database itself. Name a backup.")
        if isinstance(source, SQLite):
            target.journal.also_in(source.path.parent)
        if files_of(kept):
            raise HostError(f"{kept} already exists. Try again.")
        with using(path, alone=True), partial_file(path) as partial:
            rows = await _copy_with_progress(source, SQLite(partial, create=True))
            await _catch_up(SQLite(partial, create=False), target.journal, path)
            inherit_owner(partial, path)
            replace(path, partial, kept)
    keep_private(kept)
    print(f"Restored and verified {rows:,} rows from {source.name} to {path}")
    if kept.exists():
        print(f"The database that it replaced is now {kept}. Delete that when all is well.")
    return None
