"""A release makes a database and posts its messages. Today's bot then takes over."""

import asyncio
import shutil
import sys
import time
from contextlib import aclosing

from bot.common.clock import DAY
from bot.db.address import database_at
from tests.rig.arrange import opened
from tests.rig.player import Player
from tests.rig.servers import Server
from tests.rig.tables import dump
from tests.rig.unpacked import unpack
from tests.rig.web import web_on
from tests.upgrade.scenes import SCENES

SEAT_GAMES = """
import asyncio, sys
from tests.rig.arrange import game_at, opened, seat_game, solo

async def main(address, *games):
    async with opened(address) as database:
        for player_id, rows in (game.split("=") for game in games):
            await seat_game(database, solo(int(player_id)), game_at(rows, score=5000))

asyncio.run(main(*sys.argv[1:]))
"""


def assert_whole(before, after):
    """Every row is still there, with the values of all the columns that are."""
    for table, rows in before.items():
        assert rows, f"No scene fills {table}"
        columns = rows[0].keys() & after[table][0].keys()
        kept = {str([row[column] for column in columns]) for row in after[table]}
        assert all(str([row[column] for column in columns]) in kept for row in rows), table


async def test_all_that_a_release_stored_and_posted_works_after_the_upgrade(
    release, new_bot, discord, address
):
    scenes, games = [], []
    for number, (scene, rows) in enumerate(SCENES[release.name]):
        server = Server(discord, number)
        player, other = (server.member(2 * number + side) for side in (0, 1))
        scenes.append(scene(player, other))
        games.append(f"{player.id}={rows}")
    seating = await asyncio.create_subprocess_exec(
        sys.executable, "-c", SEAT_GAMES, address, *games, cwd=release
    )
    assert await seating.wait() == 0

    discord.deadline = 60
    # Clear of midnight, and a minute ago, so that no later click counts as one of a quick run.
    discord.clock_ahead = (0 if 120 < time.time() % DAY < DAY - 600 else 900) - 60
    settings = {"DATABASE_URL": address, **web_on()}
    async with new_bot(program=release / "bot" / "__main__.py", PYTHONPATH=release, **settings):
        for scene in scenes:
            await anext(scene)
    async with aclosing(database_at(address)) as database:
        before = await dump(database)
    async with opened(address) as database:
        assert_whole(before, await dump(database))

    discord.clock_ahead += 60
    await new_bot(**settings).start()
    for scene in scenes:
        await anext(scene, None)


async def test_it_runs_when_unpacked_over_a_release(release, new_bot, discord, tmp_path):
    folder = shutil.copytree(release, tmp_path / "code")
    await new_bot(**unpack(folder), **web_on()).start()
    assert (await (await Player(discord).open()).move()).screen.moves == 1
