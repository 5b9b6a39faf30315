"""A restore is whole, and undoes no erase and no post."""

import itertools
import shutil
import signal
from contextlib import aclosing

import pytest

from bot.db.address import database_at
from bot.db.schema import migrate, shipped_migrations
from tests.process.checks import names_in, saved_game
from tests.process.test_erasing import about_to_erase, tables_naming
from tests.process.test_posts import all_delivered
from tests.rig.arrange import opened
from tests.rig.disk import small_disk
from tests.rig.player import Player, crowd
from tests.rig.process import until
from tests.rig.servers import Server, await_morning, server_routes
from tests.rig.strace import killed_at
from tests.rig.web import link_of, page_at, web_on


@pytest.fixture
def route_makers():
    return [server_routes]


@pytest.fixture
async def backup(new_bot, discord, tmp_path):
    """Today's automatic one. `discord.players` have each made a move in it."""
    async with new_bot():
        discord.players = await crowd(discord, 2)
        for player in discord.players:
            await player.move()
    async with new_bot() as bot:
        await until(lambda: "Backed up" in bot.log)
    return next(tmp_path.glob("backups/*.db"))


@pytest.mark.parametrize("loss", ["deleted", "emptied"])
async def test_a_missing_database_does_not_push_its_backups_out(
    new_bot, discord, backup, path, loss
):
    path.unlink() if loss == "deleted" else path.write_bytes(b"")
    for command in ([], ["doctor"]):
        refused = new_bot()
        assert await refused.run(*command) == 1
        assert f'2048-bot restore "{backup}"' in refused.log and "begin afresh" in refused.log
    assert await new_bot().run("restore", str(backup)) == 0
    async with new_bot():
        assert (await discord.players[0].move()).screen.moves == 2

    path.unlink()
    backup.rename(path.with_name("old.db"))
    async with new_bot():
        assert (await discord.players[0].open()).screen.moves == 0


async def test_a_restore_that_is_killed_leaves_one_whole_database(new_bot, discord, backup, path):
    player = discord.players[0]
    async with new_bot():
        await player.move()
    newer = shutil.copy(path, path.with_name("newer.db"))
    kills = 0
    for calls in ("/^rename", "/^link", "/^unlink"):
        for number in itertools.count(1):
            for file in path.parent.glob("2048-replaced*"):
                file.unlink()
            shutil.copy(newer, path)
            restore = new_bot(within=killed_at(calls, number, path.with_name("calls")))
            code = await restore.run("restore", str(backup))
            assert path.exists() and (await saved_game(path, player)).moves in (1, 2)
            if code != -signal.SIGKILL:
                break
            kills += 1
        assert code == 0 and (await saved_game(path, player)).moves == 1
    assert kills >= 2


async def test_no_upgrade_goes_ahead_without_its_backup(new_bot, tmp_path):
    async with aclosing(database_at(str(tmp_path / "old.db"), create=True)) as released:
        await migrate(released, shipped_migrations(released)[:1])
    before = (tmp_path / "old.db").read_bytes()
    with small_disk(tmp_path / "disk") as disk:
        shutil.copy(tmp_path / "old.db", disk.folder / "2048.db")
        settings = {"within": disk.within, "DATABASE_URL": "disk/2048.db"}
        refused = new_bot(**settings)
        assert await refused.run() == 1 and "MB free" in refused.log.splitlines()[-1]
        assert (disk.folder / "2048.db").read_bytes() == before
        async with new_bot(**settings, BACKUP_FOLDER="off") as bot:
            assert "tables up to date" in bot.log


async def test_a_browser_that_was_signed_out_stays_out(new_bot, discord, tmp_path):
    web = web_on()
    async with new_bot(**web):
        player = await Player(discord).open()
        link = await link_of(player)
        async with page_at(link) as page:
            assert await new_bot().run("backup", "monday.db") == 0
            await player.pick("Sign out all", (await player.command("privacy")).message)
    assert await new_bot().run("restore", "monday.db") == 0
    async with new_bot(**web), page_at(link, key=page.key) as again:
        assert "not signed in" in again.greeting["text"]


@pytest.mark.parametrize("lost", ["nothing", "2048.db", "2048.erased", "by hand"])
async def test_an_erased_player_stays_erased(new_bot, discord, backup, path, lost):
    leaver, stayer = discord.players
    async with new_bot():
        await leaver.click("Erase everything", await about_to_erase(leaver))
    assert str(leaver.id) not in path.with_suffix(".erased").read_text()
    path.with_name(lost).unlink(missing_ok=True)
    if lost == "by hand":
        shutil.copy(backup, path)
        await (await new_bot().start()).stop()
    else:
        assert await new_bot().run("restore", str(backup)) == 0
    async with opened(path) as database:
        assert await tables_naming(database, leaver) == []
    assert (await saved_game(path, stayer)).moves == 1

    # What they have played since is theirs, in a later backup too.
    async with new_bot():
        await (await leaver.open()).move()
    assert await new_bot().run("backup", "later.db") == 0
    assert await new_bot().run("restore", "later.db") == 0
    async with new_bot():
        assert (await leaver.move()).screen.moves == 2


async def test_an_erased_player_stays_erased_when_only_the_backups_disk_is_left(
    new_bot, discord, backup, path, tmp_path_factory
):
    leaver, elsewhere = discord.players[0], tmp_path_factory.mktemp("usb")
    kept = shutil.copy(backup, elsewhere / "monday.db")
    async with new_bot(BACKUP_FOLDER=elsewhere):
        await leaver.click("Erase everything", await about_to_erase(leaver))
    for file in (path, path.with_suffix(".erased")):
        file.unlink()
    assert await new_bot().run("restore", str(kept)) == 0
    async with opened(path) as database:
        assert await tables_naming(database, leaver) == []


async def test_an_erased_player_stays_erased_on_postgres(new_bot, discord, postgres, tmp_path):
    first, second = postgres.new_database(), postgres.new_database()
    async with new_bot(DATABASE_URL=first):
        player = await Player(discord).open()
        assert await new_bot(DATABASE_URL=first).run("backup", "monday.db") == 0
        await player.click("Erase everything", await about_to_erase(player))
    assert await new_bot(DATABASE_URL=second).run("restore", "monday.db") == 0
    async with opened(second) as database:
        assert await tables_naming(database, player) == []
    assert names_in(tmp_path) == ["2048.erased", "monday.db"]


@pytest.mark.parametrize("is_lost", [False, True])
async def test_the_morning_post_is_made_once(new_bot, discord, path, is_lost):
    server = Server(discord)
    async with opened(path) as database:
        await await_morning(database, server)
    shutil.copy(path, path.with_name("midnight.db"))
    for _ in range(2):
        async with new_bot(), opened(path) as database:
            await all_delivered(database)
            await until(path.with_suffix(".posted").exists)
        assert len(server.posts) == 1
        # Discord remembers a nonce for only a few minutes.
        server.by_nonce.clear()
        if is_lost:
            path.unlink()
        for file in path.parent.glob("2048-replaced*"):
            file.unlink()
        assert await new_bot().run("restore", "midnight.db") == 0
