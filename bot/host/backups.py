"""Automatic backups of a SQLite database."""

import glob
import logging
import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.common.errors import HostError
from bot.db.database import Database
from bot.db.files import InUse, partial_file, using
from bot.db.snapshot import snapshot
from bot.db.sqlite import SQLite

log = logging.getLogger(__name__)

_KEPT = 7
_UPGRADE = "-before-upgrade"
_DAY = 86400
_RETRY_SECONDS = 3600
# A backup has to leave this much of its disk for the games.
_SPARE_BYTES = 50_000_000


def _midnight_after(now: float) -> float:
    return now + _DAY - now % _DAY


def _day(now: float) -> str:
    return str(datetime.fromtimestamp(now, UTC).date())


class Backups:
    def __init__(self, path: Path, folder: Path) -> None:
        self.folder = folder
        self._path = path
        self._prefix = f"{path.stem}-auto-"
        self._next_look = 0.0

    def kept(self) -> list[Path]:
        """Oldest first. Whatever else is in the folder is the host's."""
        ours = re.escape(self._prefix) + r"\d{4}-\d\d-\d\d(-before-upgrade)?\.db"
        # Not Path's own, which raises for a folder that is out of reach.
        names = glob.glob("*", root_dir=self.folder)  # noqa: PTH207
        return sorted(self.folder / name for name in names if re.fullmatch(ours, name))

    def check_room(self) -> None:
        """Refuse a backup that would fill the disk. The folder need not exist yet."""
        place = self.folder if self.folder.exists() else self.folder.parent
        files = (self._path, Path(f"{self._path}-wal"))
        needed = _SPARE_BYTES + sum(file.stat().st_size for file in files if file.exists())
        if (free := shutil.disk_usage(place).free) < needed:
            raise HostError(
                f"A backup would fill the disk: it needs {needed // 10**6:,} MB free, and there "
                f"are {free // 10**6:,}. Free some space, or change BACKUP_FOLDER."
            )

    def refuse_fresh_start(self) -> None:
        """For a database that is missing or empty. A new one's backups would push these out."""
        if kept := self.kept():
            raise HostError(
                f"{self._path} is missing or empty, but it has backups. To get the games back, "
                f'run: 2048-bot restore "{kept[-1]}". To begin afresh, move the backups out of '
                f"{self.folder}."
            )

    def start_tomorrow(self, now: float) -> None:
        self._next_look = _midnight_after(now)

    async def before_upgrade(self, now: float) -> None:
        """`now` is the host's own time and may be wrong, so this deletes no other backup."""
        # Named by the day, so that an upgrade which keeps failing cannot push the others out.
        day = max([_day(now), *map(self._day_of, self.kept())])
        try:
            await self._take(self._file(day, _UPGRADE))
        except HostError as problem:
            raise HostError(
                f"The database needs an upgrade, and cannot be backed up first. {problem} "
                "To upgrade with no way back, set BACKUP_FOLDER=off."
            ) from None

    async def daily(self, now: int) -> None:
        """A job for the scheduler. A backup that was skipped is tried again in an hour."""
        # It is more than a day away only if the clock was wrong.
        if 0 < self._next_look - now <= _DAY:
            return
        self._next_look = min(now + _RETRY_SECONDS, _midnight_after(now))
        today = _day(now)
        try:
            # If another process has the lock, it is taking this very backup.
            with suppress(InUse):
                await self._rotate(today)
        except (HostError, OSError) as problem:
            log.warning("The backup was skipped. %s", problem)

    async def _rotate(self, today: str) -> None:
        is_due = self._file(today) not in self.kept()
        for file in self.kept():
            # Dated by a clock that was ahead, it would never be the oldest.
            if self._day_of(file) > today:
                file.replace(self._file(today, _UPGRADE if _UPGRADE in file.name else ""))
        if is_due:
            await self._take(self._file(today))
        for old in self.kept()[:-_KEPT]:
            old.unlink()

    def _file(self, day: str, occasion: str = "") -> Path:
        return self.folder / f"{self._prefix}{day}{occasion}.db"

    def _day_of(self, file: Path) -> str:
        return file.stem.removeprefix(self._prefix).removesuffix(_UPGRADE)

    async def _take(self, file: Path) -> None:
        # Always the same name, so that what a killed bot left is removed whatever the day.
        draft = self.folder / f"{self._prefix}next.db"
        try:
            self.folder.mkdir(0o700, exist_ok=True)
            with using(draft, alone=True), partial_file(draft) as partial:
                self.check_room()
                await snapshot(self._path, partial)
                partial.replace(file)
        except OSError as error:
            raise HostError(f"Check BACKUP_FOLDER. ({error})") from None
        log.info("Backed up the database to %s", file)


def backups_of(database: Database, folder: str | None) -> Backups | None:
    """None if they are turned off, or are the business of a PostgreSQL server's keeper."""
    if folder is None or not isinstance(database, SQLite):
        return None
    chosen = Path(folder).expanduser() if folder.startswith("~/") else Path(folder)
    return Backups(
        database.path, chosen.absolute() if folder else database.path.with_name("backups")
    )
