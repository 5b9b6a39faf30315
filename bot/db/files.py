"""The files of a SQLite database: who uses them, who may read them, and their disk."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.common.errors import DatabaseFault, HostError
from bot.db import meta
from bot.db.database import Database
from bot.db.sqlite import SQLite, fault_at

_LEAST_FREE = 1_000_000


class InUse(HostError):
    """Another process is using the database."""


def files_of(path: Path) -> list[Path]:
    """Those of the database's files that exist."""
    files = (Path(f"{path}{suffix}") for suffix in ("", "-wal", "-shm", "-journal"))
    return [file for file in files if file.exists()]


def keep_private(path: Path) -> None:
    """Close files that anyone can read. One shared only with a group was meant to be."""
    for file in files_of(path):
        # It may be another user's, or on a disk that has no modes.
        with suppress(OSError):
            if file.stat().st_mode & 0o007:
                file.chmod(0o600)


async def check_writable(database: Database) -> None:
    await meta.probe(database)
    # The log of recent writes is reused, so a write can go on working for a while on a full disk.
    if isinstance(database, SQLite):
        try:
            free = shutil.disk_usage(database.path).free
        except FileNotFoundError:
            raise DatabaseFault(f"The database {database.name} was moved or deleted.") from None
        if free < _LEAST_FREE:
            raise DatabaseFault(f"The database {database.name} is on a full disk. Free some space.")


@contextmanager
def using(path: Path, *, alone: bool, patience: float = 0) -> Iterator[None]:
    """Hold the lock on a database's name: with other bots, or alone to replace the database.

    The lock is SQLite's own, on an empty file, so it works on every system and ends with its
    process. The file is hidden, so that it stays when a host moves `2048.db*` away.
    """
    real = Path(os.path.realpath(path))
    lock = real.with_name(f".{real.name}.lock")
    try:
        connection = sqlite3.connect(lock, timeout=patience, isolation_level=None)
    except sqlite3.Error as error:
        raise fault_at(path, error) from None
    with closing(connection):
        begin = "BEGIN EXCLUSIVE" if alone else "BEGIN; SELECT 1 FROM sqlite_master"
        try:
            connection.executescript(f"PRAGMA journal_mode = OFF; {begin}")
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise DatabaseFault(f"{lock} cannot be used. Delete it. ({error})") from None
            if alone:
                raise InUse(f"A bot is using {path}. Stop the bot, and try again.") from None
            raise InUse(f"{path} is being replaced. Start the bot when that is done.") from None
        try:
            yield
        finally:
            # The last one out removes it.
            with suppress(sqlite3.Error, OSError):
                # A commit would write the file's first page, which a full disk refuses.
                connection.rollback()
                connection.executescript("PRAGMA busy_timeout = 0; BEGIN EXCLUSIVE")
                lock.unlink()


def clear_partial(path: Path) -> Path:
    """Remove what an unfinished copy to this path has left, and return the name that it had."""
    partial = path.with_name(f"{path.name}.partial")
    for leftover in files_of(partial):
        leftover.unlink(missing_ok=True)
    return partial


@contextmanager
def partial_file(path: Path) -> Iterator[Path]:
    """Where to write a database until it is whole. What is not renamed is removed."""
    try:
        yield clear_partial(path)
    finally:
        clear_partial(path)


def inherit_owner(heir: Path, path: Path) -> None:
    """Under sudo a new database would be root's alone, and the bot could not open it."""
    owner = (path if path.exists() else path.parent).stat()
    if heir.stat().st_uid != owner.st_uid:
        with suppress(PermissionError):
            os.chown(heir, owner.st_uid, owner.st_gid)


def replace(path: Path, new: Path, kept: Path) -> None:
    """Put `new` in a database's place in one step. The old one, even damaged, becomes `kept`."""
    if path.exists():
        try:
            with closing(sqlite3.connect(path, timeout=0)) as connection:
                # This makes one file of the three, and only works if nothing else has it open.
                connection.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise InUse(f"Another program is using {path}. Stop it, and try again.") from None
    try:
        for file in files_of(path):
            if file != path:
                file.rename(f"{kept}{file.name.removeprefix(path.name)}")
        if path.exists():
            _give_second_name(path, kept)
        new.replace(path)
    except OSError as error:
        kept.unlink(missing_ok=True)
        raise HostError(
            f"{path} cannot be replaced ({error.strerror}). Close whatever has it open. "
            "With Docker, mount its folder in place of the file."
        ) from None


def _give_second_name(path: Path, name: Path) -> None:
    try:
        name.hardlink_to(path)
    except OSError:
        # Memory sticks and shared folders often have no links.
        shutil.copy2(path, name)
