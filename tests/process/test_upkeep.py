import re
import socket
import sqlite3
from contextlib import aclosing, closing

import pytest

from bot.db.address import database_at
from tests.process.checks import assert_nothing_lost, playing, saved_game
from tests.rig.player import Player, crowd
from tests.rig.postgres import PASSWORD
from tests.rig.process import free_port, until
from tests.rig.web import web_on


async def test_a_backup_taken_during_play_restores(new_bot, discord, address, tmp_path):
    bot = await new_bot(DATABASE_URL=address).start()
    players = await crowd(discord, 10)
    async with playing(players) as seen:
        await until(lambda: len(seen) > 100)
        before = list(seen)
        assert await new_bot(DATABASE_URL=address).run("backup", "monday.db") == 0
    await bot.stop()
    assert [file.name for file in tmp_path.glob("monday*")] == ["monday.db"]
    with closing(sqlite3.connect(tmp_path / "monday.db")) as backup:
        # Games and scores are from the same moment.
        peaks = "SELECT player_id, MAX(peak) FROM games WHERE peak > 0 GROUP BY player_id"
        ranked = "SELECT player_id, score FROM scores WHERE ladder = 'best'"
        assert sorted(backup.execute(peaks)) == sorted(backup.execute(ranked))

    assert await new_bot().run("restore", "monday.db") == 0
    await assert_nothing_lost(tmp_path / "2048.db", before)
    await new_bot().start()
    restored = await saved_game(tmp_path / "2048.db", players[0])
    assert (await players[0].open()).screen.board == restored.board


async def test_old_buttons_work_after_a_move_to_postgres_and_back(new_bot, discord, postgres):
    url = postgres.new_database()
    async with new_bot():
        player = await Player(discord).open()
    for moves, (source, target) in enumerate([("2048.db", url), (url, "back.db")], start=1):
        copy = new_bot()
        assert await copy.run("copy-database", source, target) == 0
        assert "100%" in copy.log and "Copied and verified" in copy.log
        async with new_bot(DATABASE_URL=target):
            assert (await player.move()).screen.moves == moves


async def test_copies_that_would_lose_something_are_refused(new_bot, bot, player, tmp_path):
    (tmp_path / "old.db-wal").write_text("left over")
    for arguments, reason in (
        (("backup", "2048.db"), "already exists"),
        (("backup", "no/folder.db"), "cannot be written"),
        (("copy-database", "typo.db", "new.db"), "There is no database"),
        (("copy-database", "2048.db", "2048.db"), "A bot is using"),
        (("copy-database", "2048.db", "old.db"), "left from an earlier database"),
    ):
        command = new_bot()
        assert await command.run(*arguments) == 1
        assert reason in command.log
    assert sorted(file.name for file in tmp_path.glob("*.db*") if "2048" not in file.name) == [
        "old.db-wal"
    ]
    assert (await player.move()).screen.moves == 1


async def test_the_doctor_passes_a_sound_install(new_bot, address, tmp_path):
    for has_started in (False, True):
        if has_started:
            await new_bot(DATABASE_URL=address).start()
        doctor = new_bot(DATABASE_URL=address)
        assert await doctor.run("doctor") == 0
        assert re.findall(r"^\w+", doctor.log, re.MULTILINE) == ["OK"] * 5
        assert ("up to date" in doctor.log) == has_started
        assert has_started or list(tmp_path.iterdir()) == []


async def test_the_doctor_finds_damage_deep_in_the_file_and_a_bad_token(new_bot, bot, player, path):
    await bot.stop()
    path.write_bytes(path.read_bytes()[:-4096] + bytes(4096))
    doctor = new_bot(DISCORD_TOKEN="wrong.token")
    assert await doctor.run("doctor") == 1
    assert "restore a backup" in doctor.log and "Reset Token" in doctor.log


# A name that is too long fails as a closed folder does, and for root too.
@pytest.mark.parametrize("folder", ["no/such/folder", "x" * 300], ids=["missing", "closed"])
async def test_the_doctor_names_a_backup_folder_that_is_out_of_reach(new_bot, folder):
    doctor = new_bot(BACKUP_FOLDER=folder)
    assert await doctor.run("doctor") == 1 and "FIX  Backups: They cannot be written" in doctor.log


async def test_the_doctor_names_what_is_wrong_with_a_postgres_address(new_bot, postgres):
    url = postgres.new_database()
    for address, reason in (
        (url.replace(PASSWORD, f"{PASSWORD}x"), "refused the login"),
        (f"{url}x", "does not exist"),
        (url.replace(str(postgres.port), str(free_port())), "cannot be reached"),
        (f"{url}?sslmode=sometimes", "sslmode"),
        (f"{url}?{PASSWORD}", "cannot be read"),
    ):
        doctor = new_bot(DATABASE_URL=address)
        assert await doctor.run("doctor") == 1
        assert reason in doctor.log


async def test_the_doctor_tells_a_busy_port_from_the_bots_own(new_bot):
    here = ("127.0.0.1", 0)
    with socket.create_server(here) as one, socket.create_server(here) as other:
        metrics_port, web_port = (listener.getsockname()[1] for listener in (one, other))
        ports = {"METRICS_PORT": metrics_port, **web_on(web_port)}
        doctor = new_bot(**ports)
        assert await doctor.run("doctor") == 1
    assert f"Another program has port {metrics_port}. Change METRICS_PORT" in doctor.log
    assert f"Another program has port {web_port}. Change WEB_PORT" in doctor.log
    async with new_bot(**ports):
        doctor = new_bot(**ports)
        assert await doctor.run("doctor") == 0 and doctor.log.count("A running bot answers") == 2


@pytest.mark.parametrize("command", [[], ["doctor"]])
async def test_another_programs_database_is_named_and_left_alone(new_bot, address, command):
    async with aclosing(database_at(address, create=True)) as theirs:
        await theirs.run_script("CREATE TABLE migrations (id TEXT); CREATE TABLE cats (id TEXT);")
        bot = new_bot(DATABASE_URL=address)
        assert await bot.run(*command) == 1
        assert "another program's database: it has the table 'cats'" in bot.log
        assert await theirs.tables() == ["cats", "migrations"]
