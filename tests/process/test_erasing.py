"""Nothing of a player outlasts Erase: not in a race with it, and not in the files."""

import asyncio
import json
import signal
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from tests.rig.arrange import fill_games, opened
from tests.rig.player import Player, acknowledged, crowd, shown
from tests.rig.process import until
from tests.rig.strace import slow_syncs


async def about_to_erase(player):
    message = (await player.command("privacy")).message
    return (await player.click("Erase my data", message)).message


async def tables_naming(database, player):
    return [
        table
        for table in await database.tables()
        for row in await database.fetch(f"SELECT * FROM {table}")
        if player.id in tuple(row) or player.name in tuple(row)
    ]


async def test_nothing_that_races_an_erase_remains(new_bot, discord, address):
    await new_bot(DATABASE_URL=address).start()
    rival = Player(discord, 9)
    players = daily, solo, duelist, mover, challenged = await crowd(discord, 5)
    challenge = (await rival.command("duel", opponent=duelist)).message
    await duelist.click("Accept", challenge)
    await mover.open("coop")
    races = {
        daily: lambda: daily.send_command("daily"),
        solo: lambda: solo.send_command("2048", size=5),
        duelist: lambda: duelist.press("Play", challenge),
        mover: lambda: mover.press(mover.screen.legal_arrow()),
        challenged: lambda: rival.send_command("duel", opponent=challenged),
    }
    async with opened(address) as database:
        for player, race in races.items():
            question = await about_to_erase(player)
            # No write can land until the bot has taken both in hand.
            async with database.bulk(write=True):
                erase = await player.press("Erase everything", question)
                racing = await race()
                await asyncio.gather(acknowledged(erase), acknowledged(racing))
            await asyncio.gather(shown(erase), shown(racing))
            assert "erased" in erase.screen.text
        remains = {player.name: await tables_naming(database, player) for player in players}
        assert remains == {player.name: [] for player in players}

        # What is begun afterwards is theirs again.
        assert (await daily.open("daily")).screen.moves == 0
        assert "games" in await tables_naming(database, daily)


async def test_an_erased_name_leaves_the_files_while_the_bot_runs(bot, discord, path):
    def files_naming(player):
        files = path.parent.glob(f"{path.name}*")
        return [file.name for file in files if player.name.encode() in file.read_bytes()]

    leaver, stayer = await crowd(discord, 2)
    for player in (leaver, stayer):
        while not player.screen.score:
            await player.move()
    await until(lambda: files_naming(leaver))
    await leaver.click("Erase everything", await about_to_erase(leaver))
    async with asyncio.timeout(120):
        while files_naming(leaver):
            await stayer.move()
            await asyncio.sleep(0.5)
    assert files_naming(stayer)


async def test_an_erase_that_was_cut_short_is_finished_at_the_next_start(new_bot, discord, path):
    async def games_left():
        return (await database.fetch("SELECT COUNT(*) FROM games"))[0][0]

    player = Player(discord)
    async with opened(path) as database:
        await fill_games(database, player.id, 3000)
        slow = slow_syncs(path.with_name("syncs"), 0.3)
        bot = await new_bot(within=slow, BACKUP_FOLDER="off").start()
        await player.press("Erase everything", await about_to_erase(player))
        async with asyncio.timeout(60):
            while await games_left() == 3000:
                await asyncio.sleep(0.01)
        await bot.stop(signal.SIGKILL)
        assert await games_left()
        await new_bot().start()
        assert await tables_naming(database, player) == []
        assert str(player.id) not in str([*map(tuple, await database.fetch("SELECT * FROM meta"))])


async def test_a_long_record_is_downloaded_once_and_in_little_memory(new_bot, discord, path):
    def peak():
        status = Path(f"/proc/{bot.stats.pid}/status").read_text()
        return 1024 * int(status.partition("VmHWM:")[2].split()[0])

    player = Player(discord)
    async with opened(path) as database:
        await fill_games(database, player.id, 20_000)
    bot = await new_bot(BACKUP_FOLDER="off").start()
    await player.open("privacy")
    before = peak()
    taps = [await player.press("Download my data") for _ in range(5)]
    first, *others = [await shown(tap) for tap in taps]
    assert peak() - before < 50_000_000
    assert all("already on its way" in tap.screen.text for tap in others)
    with ZipFile(BytesIO(first.message.files["2048-data.json.zip"])) as archive:
        games = json.loads(archive.read("2048-data.json"))["games"]
    assert len({game["id"] for game in games}) == len(games) == 20_000
