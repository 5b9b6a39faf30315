"""What other players wait while a large server is reset, or a long record is erased."""

import asyncio
import time

from benchmarks.clicks import timed_move
from benchmarks.figures import show
from benchmarks.load import running_bot
from bot.engine.game import Game
from bot.game import store as games
from bot.game.models import SavedGame
from tests.rig.arrange import NOON, SEED, solo
from tests.rig.player import SERVER_ID, Player
from tests.rig.process import until
from tests.rig.servers import MANAGE_SERVER

PLAYERS, LADDERS = 100_000, ("best", "unassisted", "3x3", "5x5")
# Each game has 2,000 moves.
GAMES, RUNS, DAILY_SCORES = 10_000, 20, 20_000
VETERAN = Player(None, 0).id


async def _fill(database):
    game = games.insert(SavedGame(0, solo(VETERAN), Game.new(SEED)), NOON)
    async with database.bulk(write=True) as bulk:
        await bulk.run(
            "INSERT INTO members VALUES (?1, ?2, 'rival')",
            [(player, SERVER_ID) for player in range(1, PLAYERS + 1)],
        )
        await bulk.run(
            "INSERT INTO scores VALUES (?1, ?2, ?3, ?4, 256, 1)",
            [
                (player, SERVER_ID, ladder, player * 7919 % 80_000)
                for player in range(1, PLAYERS + 1)
                for ladder in LADDERS
            ]
            + [(VETERAN, 2 + n % 20, f"daily:{n // 20}", 600) for n in range(DAILY_SCORES)],
        )
        await bulk.run(
            game.sql, [(n, "solo", VETERAN, n, *game.arguments[4:]) for n in range(GAMES)]
        )
        await bulk.run("UPDATE games SET live = 0, scope = 0, moves = ?1", [(RUNS * 100,)])
        await bulk.run(
            "INSERT INTO moves VALUES (?1, ?2, ?3)",
            [(n, run * 100, "LDRU" * 25) for n in range(GAMES) for run in range(RUNS)],
        )


async def _beside(bystander, name, asker, label, done):
    started, waits = time.perf_counter(), []
    await asker.press(label)
    ending = asyncio.create_task(until(lambda: done in asker.screen.text, patience=600))
    while not ending.done():
        waits.append(await timed_move(bystander) * 1000)
    await ending
    show(f"{name}: done after", time.perf_counter() - started, "s")
    show(f"The slowest of {len(waits):,} moves meanwhile", max(waits), "ms", under=250)


async def large_deletions():
    async with running_bot(_fill) as (discord, _):
        bystander, asker = await Player(discord, 1, guild_id=1).open(), Player(discord, 0)
        asker.permissions |= MANAGE_SERVER
        await asker.open("moderate reset")
        await _beside(
            bystander, "A reset of 400,000 scores", asker, "Reset leaderboard", "is reset"
        )
        await asker.open("privacy")
        await asker.click("Erase my data")
        await _beside(bystander, "An erase of 10,000 games", asker, "Erase everything", "is erased")


ON_REQUEST = {"deleting": large_deletions}
