"""The picture keeps up with quick clicks and with crowds, over a network that takes time."""

import asyncio
import re
from pathlib import Path

import pytest

from bot.engine.board import Direction
from bot.engine.game import Game
from tests.process.checks import locked, saved_game
from tests.rig.arrange import SEED, game_at, opened, saved_at, solo, wander
from tests.rig.crowds import moves_shown, player_at, stampede, steps_back, thumb
from tests.rig.player import Player, acknowledged, crowd, shown
from tests.rig.process import until

START = Game.new(SEED)


def moves_of(game):
    return [Direction(letter) for letter in game.recent]


async def test_a_fast_thumb_gets_the_game_of_the_same_clicks_made_slowly(bot, discord, path):
    expected = wander(START, 48)
    player = await player_at(discord, path, START)
    discord.network.set_round_trip(0.35)
    clicks = await thumb(player, moves_of(expected))
    await until(lambda: player.screen.moves == 48)
    await discord.bot.finish_clicks()
    assert player.screen.board == expected.board == (await saved_game(path, player)).board
    assert all(click.callback_type for click in clicks) and not steps_back(player.message)
    assert sum(click.requests for click in clicks) <= 48 + 6
    assert len(player.message.history) < 30


async def test_only_the_newest_position_follows_an_upload(bot, discord, path):
    expected = wander(START, 12)
    player = await player_at(discord, path, START)
    with discord.network.uploads_held():
        first, *between, last = await thumb(player, moves_of(expected), a_second=1000)
        await asyncio.gather(*map(acknowledged, between))
        assert (await saved_game(path, player)).board == expected.board
    await shown(last)
    assert moves_shown(player.message) == [0, 1, 12] and first.callback_type == 7
    assert {(click.callback_type, click.requests) for click in between} == {(6, 1)}


async def test_a_quick_upload_does_not_overtake_a_slow_one(bot, discord, path):
    first, second = moves_of(wander(START, 2))
    player = await player_at(discord, path, START)
    discord.network.upload_time = 0.5
    before = discord.network.requests
    await player.press(player.screen.arrow(first))
    await until(lambda: discord.network.requests > before)
    discord.network.upload_time = 0
    await player.click(player.screen.arrow(second))
    await discord.bot.finish_clicks()
    assert moves_shown(player.message) == [0, 1, 2]


async def test_undo_and_blocked_moves_keep_their_place_in_a_quick_run(bot, discord, path):
    player = await player_at(discord, path, expected := wander(START, 3))
    discord.network.set_round_trip(0.35)
    for step in "LLLLUzRRRzzDDDD":
        expected = expected.undo() if step == "z" else expected.play([Direction(step)])
        await player.press("Undo" if step == "z" else player.screen.arrow(Direction(step)))
    await until(lambda: player.screen.board == expected.board)
    await discord.bot.finish_clicks()
    assert player.screen.board == expected.board == (await saved_game(path, player)).board


async def test_a_slow_players_move_is_one_request(discord, player):
    discord.network.set_round_trip(0.35)
    for _ in range(4):
        click = await player.move()
        await discord.bot.finish_clicks()
        assert (click.callback_type, click.requests) == (7, 1)


async def test_a_win_in_a_skipped_picture_is_announced_and_then_marked(bot, discord, path):
    player = await player_at(discord, path, game_at("0 0 0 0/0 0 0 0/0 0 0 0/0 1024 0 1024"))
    with discord.network.uploads_held():
        _, winning, *_, last = await thumb(player, map(Direction, "ULDR"), a_second=1000)
        await acknowledged(winning)
    assert "You win!" in (await shown(last)).screen.text and not winning.written
    assert "You win!" in (await player.move()).screen.text
    discord.clock_ahead += 6
    later = (await player.move()).screen.text
    assert "You win!" not in later and "Won" in later
    assert "Won" in (await player.command("2048")).screen.text


async def moves_saved(path, players):
    async with opened(path) as database:
        return [(await saved_at(database, solo(each.id))).game.moves for each in players]


async def test_in_a_stampede_what_is_acknowledged_is_played_and_shown(bot, discord, path):
    players = await crowd(discord, 300)
    discord.network.set_round_trip(0.35)
    clicks = stampede(discord, players)
    await until(lambda: all(click.written for click in clicks))
    assert [each.screen.moves for each in players] == await moves_saved(path, players) == [1] * 300


@pytest.mark.parametrize("clock_ahead", [0, 300])
async def test_a_stampede_that_comes_too_late_is_dropped(new_bot, discord, path, clock_ahead):
    discord.clock_ahead = clock_ahead
    bot = await new_bot().start()
    players = await crowd(discord, 300)
    with discord.gateway.stalled():
        clicks = stampede(discord, players)
        await asyncio.sleep(3.5)
    assert (await players[0].move()).screen.moves == 1
    await discord.bot.finish_clicks()
    assert await moves_saved(path, players) == [1] + [0] * 299
    assert not any(click.written for click in clicks)
    assert "locked" not in bot.log and len(re.findall("INFO|WARNING|ERROR", bot.log)) < 50


async def test_clicks_past_the_backlog_are_dropped_unplayed(new_bot, discord, path):
    bot = await new_bot(program=Path(__file__).with_name("few_at_once.py")).start()
    players = [await Player(discord, number).open() for number in range(1, 13)]
    with locked(path):
        clicks = stampede(discord, players)
        # The fifth place may still be held by the last `/2048`.
        await asyncio.gather(*map(acknowledged, clicks[:4]))
    await until(lambda: all(click.written for click in clicks[:4]))
    moves = await moves_saved(path, players)
    assert moves[:4] == [1] * 4 and moves[5:] == [0] * 7
    assert [click.requests for click in clicks[5:]] == [0] * 7
    assert bot.log.count("Too many clicks are waiting") == 1 and "Traceback" not in bot.log
    assert (await players[-1].move()).screen.moves == 1
