"""The automatic backups, restoring one, and what the data folder holds."""

import asyncio
import os
import shutil
import signal
import sqlite3
from contextlib import aclosing, closing
from datetime import UTC, datetime

import pytest

from bot.db.address import database_at
from bot.db.schema import migrate, shipped_migrations
from tests.process.checks import names_in, saved_game
from tests.rig.arrange import opened
from tests.rig.player import Player
from tests.rig.process import until

BACKED_UP = "Backed up the database"


def count(path, table):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(f"SELECT COUNT(*) FROM {table}").fetchone()[0]


@pytest.fixture
async def played(new_bot, discord):
    """A player who made one move on a bot that has since stopped."""
    async with new_bot(BACKUP_FOLDER="off"):
        player = await Player(discord).open()
        await player.move()
    return player


async def test_one_is_taken_a_day_and_the_last_seven_are_kept(new_bot, played, tmp_path):
    folder = tmp_path / "elsewhere"
    folder.mkdir()
    old = [f"2048-auto-2020-01-0{day}.db" for day in range(1, 10)]
    for name in (*old, "mine.db"):
        (folder / name).touch()
    first_day = datetime.now(UTC).date()
    async with new_bot(BACKUP_FOLDER="elsewhere") as bot:
        await until(lambda: BACKED_UP in bot.log)
    *kept, newest, mine = names_in(folder)
    assert (kept, mine) == (old[-6:], "mine.db")
    assert (await saved_game(folder / newest, played)).moves == 1

    async with new_bot(BACKUP_FOLDER="elsewhere") as bot:
        await played.move()
    assert BACKED_UP not in bot.log or datetime.now(UTC).date() != first_day
    doctor = new_bot(BACKUP_FOLDER="elsewhere")
    assert await doctor.run("doctor") == 0 and f"The newest is {folder}" in doctor.log


@pytest.mark.parametrize(("setting", "backups"), [(None, 1), ("off", 0)])
async def test_one_is_taken_before_an_upgrade(new_bot, path, setting, backups):
    async with aclosing(database_at(str(path), create=True)) as released:
        await migrate(released, shipped_migrations(released)[:1])
    async with new_bot(BACKUP_FOLDER=setting):
        taken = list(path.parent.glob("backups/*-before-upgrade.db"))
    assert [count(file, "migrations") for file in taken] == [1] * backups
    assert path.with_name("backups").exists() == bool(backups)
    assert count(path, "migrations") > 1


async def test_a_damaged_database_pushes_no_good_backup_out(new_bot, played, path):
    with closing(sqlite3.connect(path)) as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'moves'"
        (page,) = database.execute(query).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    folder = path.with_name("backups")
    folder.mkdir()
    good = [f"2048-auto-2020-01-0{day}.db" for day in range(1, 8)]
    for name in good:
        (folder / name).touch()
    async with new_bot() as bot:
        await until(lambda: "WARNING The backup was skipped" in bot.log)
    assert names_in(folder) == good


async def test_every_file_is_the_owners_alone(new_bot, played, path, tmp_path):
    path.chmod(0o644)
    async with new_bot() as bot:
        await until(lambda: BACKED_UP in bot.log)
        assert await new_bot().run("backup", "monday.db") == 0
        modes = {file.name: file.stat().st_mode & 0o077 for file in tmp_path.rglob("*")}
    assert {"2048.db-wal", "backups", "monday.db"} < modes.keys() and not any(modes.values())


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
async def test_an_interrupted_backup_leaves_nothing(new_bot, postgres, tmp_path, how):
    url = postgres.new_database()
    backup = new_bot(DATABASE_URL=url)
    async with opened(url) as database, database.bulk(write=True) as holder:
        # The copy gets no further than this table.
        await holder.run("LOCK TABLE scores", [()])
        await backup.spawn("backup", "monday.db")
        async with asyncio.timeout(60):
            while not await database.fetch("SELECT 1 FROM pg_locks WHERE NOT granted"):
                await asyncio.sleep(0.02)
        assert "monday.db.partial" in names_in(tmp_path)
        assert await backup.stop(how) == 130
    assert names_in(tmp_path) == []


async def test_what_a_power_cut_left_is_cleared_at_the_next_start(new_bot, played, tmp_path):
    (tmp_path / "backups").mkdir()
    for name in ("2048.db.partial", "2048.db.partial-wal", "backups/2048-auto-next.db.partial"):
        (tmp_path / name).write_text("half of a database")
    async with new_bot() as bot:
        await until(lambda: BACKED_UP in bot.log)
    assert list(tmp_path.rglob("*partial*")) == []


async def test_a_restore_waits_for_the_bot_to_stop_and_keeps_what_it_replaces(
    new_bot, played, path
):
    shutil.copy(path, path.with_name("monday.db"))
    bot = await new_bot().start()
    await played.move()
    refused = new_bot()
    assert await refused.run("restore", "monday.db") == 1 and "Stop the bot" in refused.log
    await played.move()
    # So that the latest moves are still in the log of recent writes.
    await bot.stop(signal.SIGKILL)

    restore = new_bot()
    assert await restore.run("restore", "monday.db") == 0
    (kept,) = path.parent.glob("2048-replaced-*")
    assert str(kept) in restore.log and (await saved_game(kept, played)).moves == 3
    async with new_bot():
        assert (await played.open()).screen.moves == 1


async def test_a_restore_replaces_a_damaged_database(new_bot, played, path):
    shutil.copy(path, path.with_name("monday.db"))
    path.write_bytes(b"\xff" * 8192)
    assert await new_bot().run("restore", "monday.db") == 0
    assert (await saved_game(path, played)).moves == 1


async def test_a_restore_from_a_bad_file_changes_nothing(new_bot, played, path):
    before = path.read_bytes()
    path.with_name("cut.db").write_bytes(before[: len(before) // 2])
    path.with_name("empty.db").touch()
    for file, cause in (
        ("cut.db", "cut.db is damaged"),
        ("empty.db", "not one of this bot's databases"),
        ("typo.db", "There is no database at"),
        ("2048.db", "is the database itself"),
    ):
        restore = new_bot()
        assert await restore.run("restore", file) == 1 and cause in restore.log
        assert len(restore.log.splitlines()) == 1
    assert names_in(path.parent) == ["2048.db", "cut.db", "empty.db"]
    assert path.read_bytes() == before


@pytest.mark.skipif(os.geteuid() != 0, reason="Only root can give a file away")
async def test_a_restore_under_sudo_leaves_the_database_with_its_owner(new_bot, played, path):
    shutil.copy(path, path.with_name("monday.db"))
    os.chown(path, 2048, 2048)
    assert await new_bot().run("restore", "monday.db") == 0
    assert (path.stat().st_uid, path.stat().st_gid) == (2048, 2048)


async def test_a_restore_to_postgres_takes_only_an_empty_database(new_bot, played, postgres):
    url = postgres.new_database()
    assert await new_bot(DATABASE_URL=url).run("restore", "2048.db") == 0
    async with new_bot(DATABASE_URL=url):
        await played.move()
        again = new_bot(DATABASE_URL=url)
        assert await again.run("restore", "2048.db") == 1 and "already has data" in again.log
    assert (await saved_game(url, played)).moves == 2
