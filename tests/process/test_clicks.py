"""Overlapping, slow, flooding and forged clicks. The loopback refuses any answer after 3 s."""

import asyncio
import json
import signal
import zipfile
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

import pytest

from bot.engine.board import Direction
from bot.engine.game import Game
from cogs._client import MOST_WAITING
from tests.process.checks import locked, saved_game
from tests.rig import crowds
from tests.rig.arrange import LAST_MOVE, SEED, game_at, opened, put_game, solo, wander
from tests.rig.player import Player, acknowledged, shown
from tests.rig.process import until
from tests.rig.screen import ARROWS


async def player_at(discord, path, game):
    player = Player(discord)
    async with opened(path) as database:
        await put_game(database, solo(player.id), game)
    return await player.open()


async def test_quick_clicks_all_count_in_order(bot, discord, path):
    expected = wander(Game.new(SEED), 40)
    player = await player_at(discord, path, Game.new(SEED))
    discord.latency = 0.01
    clicks = [await player.press(ARROWS[Direction(letter)]) for letter in expected.recent]
    await asyncio.gather(*map(acknowledged, clicks), shown(clicks[-1]))
    pictured = [version.screen.moves for version in player.message.history]
    assert pictured == sorted(set(pictured)) and pictured[-1] == 40
    assert player.screen.board == expected.board == (await saved_game(path, player)).board


@pytest.mark.parametrize("stalled", ["saving", "drawing"])
async def test_a_stall_is_acknowledged_and_then_edited(new_bot, discord, path, stalled):
    @contextmanager
    def drawing(path):
        path.with_name("stall").touch()
        yield
        path.with_name("stall").unlink()

    await new_bot(program=Path(__file__).with_name("stalled_drawing.py")).start()
    # Only a board with badges is drawn whole, and so can stall.
    players = [await crowds.player_at(discord, path, game_at(LAST_MOVE), n) for n in range(10)]
    with (locked if stalled == "saving" else drawing)(path):
        clicks = [await player.press("⬅️") for player in players]
        public = asyncio.create_task(Player(discord, 11).command("2048"))
        private = asyncio.create_task(Player(discord, 12).command("2048", private=True))
        await asyncio.gather(*map(acknowledged, clicks))
        assert [click.callback_type for click in clicks] == [6] * 10
    for click in clicks:
        assert (await shown(click)).screen.moves == 1
    assert (await private).message.is_private and (await private).message.files
    assert not (await public).message.is_private and (await public).message.files


async def test_a_flood_is_bounded_and_holds_up_nobody_else(bot, discord, path):
    flooder = await player_at(discord, path, Game.new(SEED, 8))
    other = await Player(discord, 2).open()
    with locked(path):
        flood = [await flooder.press(arrow) for arrow in [*ARROWS.values()] * MOST_WAITING]
        await asyncio.gather(*map(acknowledged, flood))
        move = await other.press(other.screen.legal_arrow())
        await acknowledged(move)
    refused = [click for click in flood if click.callback_type == 4]
    assert refused == flood[MOST_WAITING:] and "Too fast" in refused[0].screen.text
    await shown(move)
    assert flooder.screen.moves < MOST_WAITING / 2
    moves = Game.new(SEED, 8).play([*ARROWS] * (MOST_WAITING // 4)).moves
    await until(lambda: flooder.screen.moves == moves)


async def test_a_hint_does_not_wait_for_reviews(bot, discord, path):
    student = await player_at(discord, path, wander(Game.new(SEED), 1000))
    await student.click("Replay")
    (reviewer,) = bot.workers
    reviewer.send_signal(signal.SIGSTOP)
    try:
        review = await student.press("Review")
        other = await Player(discord, 2).open()
        assert "Hint:" in (await other.click("Hint")).screen.text
        assert "still busy" in (await student.click("Replay")).screen.text
    finally:
        reviewer.kill()
    assert "Accuracy" in (await shown(review)).screen.text


async def test_malformed_unknown_and_forged_ids_are_answered_and_change_nothing(
    discord, path, player
):
    await player.move()
    victim = await Player(discord, 2).open()
    before = [await saved_game(path, each) for each in (player, victim)]
    for custom_id in ("", "\x00'; --", "2048:move:solo-1-0:X"):
        answer = await shown(await player.send_id(custom_id))
        assert answer.message.is_private and "no longer in use" in answer.screen.text
    for custom_id in (
        f"2048:move:solo-{victim.id}-0:L",
        f"2048:restart:solo-{player.id}-0:4",
        f"2048:erase:{player.id}",
        f"2048:reset:{player.guild_id}",
    ):
        assert (await acknowledged(await player.send_id(custom_id))).callback_type == 6
    assert "no longer in use" in (await player.command("retired")).screen.text
    assert [await saved_game(path, each) for each in (player, victim)] == before


@pytest.mark.parametrize("fault", [(404, 10062), (400, 40060), (404, 10008)], ids=str)
async def test_after_a_refused_answer_the_next_click_shows_the_truth(bot, discord, path, fault):
    start = Game.new(SEED)
    player = await player_at(discord, path, start)
    discord.faults.append(fault)
    move = next(start.board.legal_moves())
    await player.press(ARROWS[move])
    await until(lambda: "Discord did not take" in bot.log)
    assert player.screen.moves == 0
    assert (await player.click("Hint")).screen.board == start.move(move).board


async def test_even_a_click_that_moves_nothing_shows_the_truth(bot, discord, path):
    start = next(
        game
        for game in (Game.new(bytes([n]) * 16) for n in range(256))
        if game.move(Direction.LEFT).play([Direction.LEFT]).moves == 1
        and game.move(Direction.LEFT).moves == 1
    )
    player = await player_at(discord, path, start)
    discord.faults.append((404, 10062))
    await player.press("⬅️")
    assert (await player.click("⬅️")).screen.board == start.move(Direction.LEFT).board


@pytest.mark.parametrize("status", [429, 500, 503])
async def test_a_passing_fault_is_retried_and_the_move_counts_once(discord, path, player, status):
    discord.faults.append((status, 0))
    click = await player.move()
    assert click.requests == 2 and click.message.files["board.png"].startswith(b"\x89PNG")
    assert click.screen.moves == (await saved_game(path, player)).moves == 1


async def test_a_refused_upload_is_sent_as_text(discord, player):
    discord.faults.append((403, 50013))
    click = await player.move()
    assert "```" in click.screen.text and click.screen.moves == 1 and not click.message.files


async def test_an_export_past_the_upload_limit_is_zipped_or_explained(player):
    async def download(limit):
        player.upload_limit = limit
        return await player.click("Download my data", (await player.command("privacy")).message)

    whole = (await download(10**6)).message.files["2048-data.json"]
    zipped = (await download(len(whole) - 1)).message.files["2048-data.json.zip"]
    assert zipfile.Path(BytesIO(zipped), "2048-data.json").read_bytes() == whole
    assert json.loads(whole)["player_id"] == str(player.id)
    assert "larger than Discord allows" in (await download(100)).screen.text
    player.app_permissions = 0
    assert "may not attach files" in (await download(100)).screen.text


async def test_a_click_made_while_the_gateway_is_down_counts_after_the_resume(discord, player):
    (session,) = discord.gateway.sessions
    await session.socket.close(code=4000)
    await player.press(player.screen.legal_arrow())
    await until(lambda: session.resumes == 1)
    assert (await player.command("2048")).screen.moves == 1
