"""The daily backup as the days go by, which the real process cannot be made to wait for."""

from bot.common.clock import DAY
from bot.host.backups import backups_of
from tests.rig.arrange import NOON, opened

HOUR = 3600


async def test_a_week_is_kept_and_a_skipped_day_is_tried_again(tmp_path, caplog):
    async with opened(tmp_path / "2048.db") as database:
        backups = backups_of(database, str(tmp_path / "usb" / "backups"))
        for now in range(NOON, NOON + 2 * HOUR, 600):
            await backups.daily(now)
        assert caplog.text.count("skipped. Check BACKUP_FOLDER") == 2

        (tmp_path / "usb").mkdir()
        await backups.daily(NOON + 2 * HOUR)
        assert [file.name for file in backups.kept()] == ["2048-auto-2024-10-04.db"]
        for now in range(NOON + 3 * HOUR, NOON + 9 * DAY, HOUR):
            await backups.daily(now)
    assert sorted(file.name for file in backups.folder.iterdir()) == [
        f"2048-auto-2024-10-{day:02}.db" for day in range(7, 14)
    ]
