"""A move that was shown is on the disk, and one that cannot get there is not shown."""

import asyncio
import re
from pathlib import Path

import pytest

from tests.process.checks import saved_game
from tests.rig.crowds import stampede
from tests.rig.disk import small_disk
from tests.rig.player import Player, crowd, shown
from tests.rig.process import until
from tests.rig.strace import slow_syncs, syncs_in
from tests.rig.web import link_of, page_at, web_on


async def test_each_move_is_synced_before_it_is_shown(new_bot, discord, tmp_path):
    log = tmp_path / "syncs"
    await new_bot(within=slow_syncs(log, 0.02), **web_on()).start()
    player = await Player(discord).open()
    async with page_at(await link_of(player)) as page:
        for move in [page.move] * 10 + [player.open] + [player.move] * 10:
            before = syncs_in(log)
            await move()
            assert syncs_in(log) > before or move == player.open
    assert player.screen.moves == 20


async def test_moves_that_wait_together_share_a_sync(new_bot, discord, tmp_path):
    log = tmp_path / "syncs"
    discord.deadline = 60
    await new_bot(within=slow_syncs(log, 0.1)).start()
    players = await crowd(discord, 50)
    before = syncs_in(log)
    await asyncio.gather(*map(shown, stampede(discord, players)))
    assert [player.screen.moves for player in players] == [1] * 50
    assert syncs_in(log) - before < 25


async def test_only_the_connection_that_saves_moves_checkpoints(new_bot, discord):
    bot = await new_bot(program=Path(__file__).with_name("traced_sql.py")).start()
    player = await Player(discord).open()
    await player.move()
    await player.command("leaderboard")
    await until(lambda: ": wal_checkpoint" in bot.log and "UPDATE games" in bot.log)
    assert len(set(re.findall(r"connection (\d+):", bot.log))) == 1


@pytest.mark.parametrize("name", ["2048.db", "2048.db-wal"])
async def test_no_move_is_saved_into_a_file_that_was_deleted(bot, player, tmp_path, name):
    await player.move()
    (tmp_path / name).unlink()
    await until(lambda: f"{name} was deleted" in bot.log)
    assert "cannot reach its saved games" in (await player.move()).screen.text
    assert player.screen.moves == 1
    assert await bot.stop() == 1 and "Every game is saved" not in bot.log


async def test_play_resumes_when_a_database_that_was_moved_is_put_back(bot, player, path):
    away = path.rename(path.with_name("away.db"))
    assert "cannot reach its saved games" in (await player.move()).screen.text
    away.rename(path)
    assert (await player.move()).screen.moves == 1
    assert await bot.stop() == 0 and (await saved_game(path, player)).moves == 1


async def test_a_full_disk_gets_one_line_for_each_cause(new_bot, discord, tmp_path):
    async def refusals(link):
        for _ in range(20):
            async with page_at(link) as page:
                while page.greeting["type"] == "screen":
                    await page.send(
                        "move",
                        direction=next(page.board.legal_moves()).word,
                        seen=page.view["stamp"],
                    )
                    if (await page.hear("answer", "goodbye"))["type"] == "goodbye":
                        break

    with small_disk(tmp_path / "disk") as disk:
        bot = await new_bot(within=disk.within, DATABASE_URL="disk/2048.db", **web_on()).start()
        links = [await link_of(player) for player in await crowd(discord, 5)]
        for link in links:
            async with page_at(link):
                pass
        with disk.full():
            await asyncio.gather(*map(refusals, links))
    errors = re.findall(r"ERROR (.*)", bot.log)
    assert errors and len(errors) == len(set(errors)) <= 3 and "full" in errors[0]
