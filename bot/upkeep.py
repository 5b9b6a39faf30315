"""Copying a database and backing one up."""

from contextlib import aclosing
from pathlib import Path

from tqdm import tqdm

from bot.errors import HostError
from bot.store.address import database_at
from bot.store.copy import copy_database
from bot.store.database import Database
from bot.store.sqlite import SQLite


async def _copy_with_progress(source: Database, target: Database) -> int:
    with tqdm(desc="Copying and verifying", bar_format="{l_bar}{bar}| {remaining} left") as bar:

        def show(handled: int, total: int) -> None:
            bar.total = total
            bar.update(handled - bar.n)

        async with aclosing(target):
            return await copy_database(source, target, show)


async def _copy_to_new_file(source: Database, path: Path) -> int:
    """The file gets its name only once it is whole."""
    if Path(f"{path}-wal").exists():
        raise HostError(
            f"{path}-wal is left from an earlier database, and would damage the new one. "
            f"Stop the bot, and move that file away with {path.name}-shm."
        )
    partial = path.with_name(f"{path.name}.partial")
    leftovers = [Path(f"{partial}{suffix}") for suffix in ("", "-wal", "-shm")]
    try:
        for leftover in filter(Path.exists, leftovers):
            leftover.unlink()
        rows = await _copy_with_progress(source, SQLite(partial, create=True))
        partial.rename(path)
    finally:
        for leftover in filter(Path.exists, leftovers):
            leftover.unlink()
    return rows


async def copy(source_address: str, target_address: str) -> None:
    target = database_at(target_address, create=True)
    async with aclosing(database_at(source_address)) as source:
        if isinstance(target, SQLite) and not target.path.exists():
            rows = await _copy_to_new_file(source, target.path)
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
