"""What several process tests do and check."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager

from bot.game import store as games
from tests.rig.arrange import opened, saved_at, solo


def names_in(folder):
    return sorted(file.name for file in folder.iterdir())


async def saved_game(address, player):
    async with opened(address) as database:
        return (await saved_at(database, solo(player.id))).game


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def playing(players):
    """Keep the players clicking. Yields a list of each (player, screen) that a move has shown."""
    seen = []

    async def keep_clicking(player):
        while True:
            answer = await player.move()
            if answer.message is player.message:
                seen.append((player, answer.screen))

    tasks = [asyncio.create_task(keep_clicking(player)) for player in players]
    try:
        yield seen
    finally:
        for task in tasks:
            task.cancel()
        ends = await asyncio.gather(*tasks, return_exceptions=True)
    assert all(isinstance(end, asyncio.CancelledError) for end in ends), ends


async def assert_nothing_lost(address, seen):
    """Every position that a player saw lies on the path of one of their saved games."""
    history = set()
    async with opened(address) as database:
        await database.check()
        for row in await database.fetch("SELECT * FROM games"):
            saved = games.from_row(row)
            positions = list((await games.recording(database, saved)).positions())
            assert positions[-1].board == saved.game.board
            history |= {(saved.slot.player_id, g.moves, g.score, g.board) for g in positions}
    shown = {(player.id, screen.moves, screen.score, screen.board) for player, screen in seen}
    assert shown and shown - history == set()
