"""A real disk that is small, full or read-only, and a platform that has none."""

import asyncio
import shutil
import signal
from pathlib import Path

import aiohttp
import pytest

from tests.process.checks import names_in, saved_game
from tests.rig.arrange import opened
from tests.rig.disk import small_disk
from tests.rig.player import Player
from tests.rig.process import free_port, until


@pytest.fixture
def disk(tmp_path):
    with small_disk(tmp_path / "disk") as disk:
        yield disk


@pytest.fixture
def on_disk(disk):
    return {"within": disk.within, "DATABASE_URL": "disk/2048.db"}


async def test_a_full_disk_fails_the_health_check_and_the_doctor(new_bot, discord, disk, on_disk):
    port = free_port()

    async def health():
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/health") as answer:
            return answer.status

    async def verdict():
        doctor = new_bot(**on_disk, BACKUP_FOLDER="off")
        return await doctor.run("doctor"), " full" in doctor.log

    await new_bot(**on_disk, METRICS_PORT=port).start()
    player = await Player(discord).open()
    with disk.full():
        assert await health() == 503 and await verdict() == (1, True)
    assert await verdict() == (0, False)
    # On a busy machine a sound write can be too slow for the health check.
    async with asyncio.timeout(60):
        while await health() != 200:
            await asyncio.sleep(0.1)
    assert (await player.move()).screen.moves == 1


async def test_a_backup_that_would_fill_the_disk_is_skipped(new_bot, discord, disk, on_disk):
    async with new_bot(**on_disk):
        player = await Player(discord).open()
    async with new_bot(**on_disk) as bot:
        await until(lambda: "WARNING The backup was skipped. A backup would fill" in bot.log)
        assert (await player.move()).screen.moves == 1
    assert list(disk.folder.glob("backups/*")) == []
    doctor = new_bot(**on_disk)
    assert await doctor.run("doctor") == 1 and "FIX  Backups" in doctor.log


async def test_a_backup_to_a_full_disk_leaves_nothing(new_bot, player, disk):
    backup = new_bot(within=disk.within)
    with disk.full():
        assert await backup.run("backup", "disk/monday.db") == 1 and "full disk" in backup.log
    assert names_in(disk.folder) == []


async def test_a_restore_over_a_file_that_is_mounted_says_why_not(new_bot, player, disk, tmp_path):
    assert await new_bot(within=disk.within).run("backup", "disk/games.db") == 0
    disk.mount_file("games.db", tmp_path / "mounted.db")
    restore = new_bot(within=disk.within, DATABASE_URL="mounted.db")
    assert await restore.run("restore", "2048.db") == 1 and "mount its folder" in restore.log
    assert [name for name in names_in(tmp_path) if "mounted" in name] == ["mounted.db"]


@pytest.mark.parametrize("backup", ["by-command.db", "by-hand.db", "after-a-crash.db"])
async def test_a_restore_works_from_a_read_only_folder(new_bot, bot, player, disk, path, backup):
    await player.move()
    assert await new_bot(within=disk.within).run("backup", "disk/by-command.db") == 0
    await bot.stop(signal.SIGKILL)
    for file in path.parent.glob("2048.db*"):
        shutil.copy(file, disk.folder / file.name.replace("2048", "after-a-crash"))
    async with opened(path):
        pass
    shutil.move(path, disk.folder / "by-hand.db")
    disk.make_read_only()
    restore = new_bot(within=disk.within)
    assert await restore.run("restore", f"disk/{backup}") == 0, restore.log
    assert (await saved_game(path, player)).moves == 1


@pytest.mark.parametrize("sign", ["RAILWAY_SERVICE_ID", "FLY_APP_NAME"])
async def test_a_platform_that_would_wipe_the_games_is_warned_of(new_bot, on_disk, path, sign):
    if path.parent.stat().st_dev != Path("/").stat().st_dev:
        pytest.skip("The temporary folder is a volume itself")
    for settings, is_wiped in (({}, True), (on_disk, False)):
        async with new_bot(**settings, **{sign: "games"}) as bot:
            assert ("will wipe every game" in bot.log) == is_wiped
    doctor = new_bot(**{sign: "games"})
    assert await doctor.run("doctor") == 1 and "will wipe every game" in doctor.log
