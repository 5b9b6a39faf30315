"""A database that is locked, full, read-only or damaged, and then mended."""

import resource
import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.process.checks import assert_nothing_lost, locked, saved_game
from tests.rig.player import Player
from tests.rig.process import until


@contextmanager
def full(bot, path):
    """No file of the bot's may grow, which is how a full disk looks to it."""
    limits = bot.stats.rlimit(resource.RLIMIT_FSIZE)
    bot.stats.rlimit(resource.RLIMIT_FSIZE, (1, limits[1]))
    yield
    bot.stats.rlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def overwritten(path, at, content):
    with path.open("r+b", buffering=0) as file:
        original = file.read()
        file.seek(at)
        file.write(content)
        yield
        file.seek(0)
        file.write(original)


FAULTS = {
    "locked by another program": lambda bot, path: locked(path),
    "full": full,
    # File modes do not bind root. This byte tells SQLite that it may read the file but not write.
    "read-only": lambda bot, path: overwritten(path, 18, b"\x03"),
    "damaged": lambda bot, path: overwritten(path, 0, b"\xff" * 8192),
}


@pytest.mark.parametrize("cause", FAULTS)
async def test_a_fault_is_explained_and_play_resumes_after_it(bot, discord, path, cause):
    player = await Player(discord).open()
    seen = [(player, (await player.move()).screen) for _ in range(5)]
    # Another program's write and checkpoint, after which the bot has to read the file afresh.
    with closing(sqlite3.connect(path)) as other_program:
        other_program.executescript(
            "UPDATE meta SET name = name || '.'; PRAGMA wal_checkpoint(TRUNCATE)"
        )
    with FAULTS[cause](bot, path):
        for _ in range(2):
            answer = await player.move()
            await until(lambda: cause in bot.log)
            assert answer.message.is_private and "Your game is safe" in answer.screen.text
    assert player.screen.moves == 5
    seen.append((player, (await player.move()).screen))
    assert player.screen.moves == (await saved_game(path, player)).moves == 6
    await assert_nothing_lost(path, seen)
