"""Nothing of a player outlasts Erase: not in a race with it, and not in the files."""

import asyncio

from tests.rig.arrange import opened
from tests.rig.player import Player, acknowledged, crowd, shown
from tests.rig.process import until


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
