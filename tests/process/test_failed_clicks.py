"""A click that Discord shows as failed never moves the game behind the player's back."""

import asyncio

import pytest

from bot.engine.board import Direction
from bot.engine.game import Game
from tests.process.checks import saved_game
from tests.process.test_second_taps import play_out
from tests.rig.arrange import SEED, wander
from tests.rig.crowds import player_at, steps_back, thumb
from tests.rig.player import Player, acknowledged, shown
from tests.rig.process import until

# By how many seconds Discord's clock is ahead of the host's.
CLOCKS = [0, 300, -300]
PAST_THE_DEADLINE = 3.3
ROUND_AND_ROUND = [Direction(letter) for letter in "LDRU" * 3]


async def moves_on_reopening(player, command="2048"):
    await player.discord.bot.finish_clicks()
    return (await player.command(command)).screen.moves


@pytest.mark.parametrize(
    ("command", "clock_ahead"), [("2048", 0), *(("daily", ahead) for ahead in CLOCKS)]
)
async def test_clicks_held_up_past_the_deadline_are_not_played(bot, discord, command, clock_ahead):
    discord.clock_ahead = clock_ahead
    player = await Player(discord).open(command)
    discord.network.set_round_trip(0.35)
    with discord.gateway.stalled():
        clicks = await thumb(player, ROUND_AND_ROUND, a_second=100)
        await asyncio.sleep(PAST_THE_DEADLINE)
    assert (await player.move()).screen.moves == 1
    assert await moves_on_reopening(player, command) == 1
    assert not any(click.callback_type for click in clicks)


async def test_of_a_stalled_run_just_the_clicks_that_discord_takes_are_played(bot, discord, path):
    player = await player_at(discord, path, start := Game.new(SEED, 8))
    discord.network.set_round_trip(0.35)
    with discord.gateway.stalled():
        clicks = await thumb(player, ROUND_AND_ROUND * 3)
    await acknowledged(clicks[-1])
    await discord.bot.finish_clicks()
    taken = [
        way for way, click in zip(ROUND_AND_ROUND * 3, clicks, strict=True) if click.callback_type
    ]
    assert clicks[0].callback_type is None
    assert player.screen.board == (await saved_game(path, player)).board == start.play(taken).board


async def test_no_other_late_press_changes_anything_either(bot, discord, path):
    game = wander(Game.new(SEED), 5)
    players = [await player_at(discord, path, game, number) for number in range(5)]
    undoing, hinting, typing, restarting, erasing = players
    modal = await acknowledged(await typing.press("Type moves"))
    await restarting.click("New game")
    asked = await erasing.click("Erase my data", (await erasing.command("privacy")).message)
    with discord.gateway.stalled():
        await undoing.press("Undo")
        await hinting.press("Hint")
        await typing.submit(modal, moves="wasd")
        await restarting.press("Start over")
        await erasing.press("Erase everything", asked.message)
        await asyncio.sleep(PAST_THE_DEADLINE)
    await discord.bot.finish_clicks()
    for player in players:
        screen = (await player.command("2048")).screen
        assert screen.board == game.board and "Unassisted" in screen.text


@pytest.mark.parametrize("clock_ahead", CLOCKS[1:])
async def test_a_wrong_clock_costs_no_click_even_the_first_after_a_start(
    new_bot, discord, path, clock_ahead
):
    discord.clock_ahead = clock_ahead
    async with new_bot():
        player = await player_at(discord, path, Game.new(SEED))
    await new_bot().start()
    discord.network.set_round_trip(0.35)
    expected = wander(Game.new(SEED), 12)
    clicks = await thumb(player, map(Direction, expected.recent))
    await until(lambda: player.screen.board == expected.board)
    await discord.bot.finish_clicks()
    assert all(click.callback_type for click in clicks)
    assert (await player.move()).requests == 1


@pytest.mark.parametrize("jump", CLOCKS[1:])
async def test_a_clock_that_is_set_in_mid_game_costs_no_click(discord, player, jump):
    await player.move()
    discord.clock_ahead = jump
    assert [(await player.move()).screen.moves for _ in range(3)] == [2, 3, 4]


@pytest.mark.parametrize(
    ("fault", "pause"),
    [((502, 0), PAST_THE_DEADLINE), ((404, 10062), PAST_THE_DEADLINE), ((404, 10062), 0.5)],
    ids=str,
)
async def test_pressing_again_after_a_failure_only_redraws(bot, discord, path, fault, pause):
    player = await player_at(discord, path, Game.new(SEED))
    arrow = player.screen.legal_arrow()
    failed = await player.press(arrow)
    failed.fault = fault
    await until(lambda: failed.requests)
    await asyncio.sleep(pause)
    assert (await player.click(arrow)).screen.moves == 1
    assert (await saved_game(path, player)).moves == 1
    assert (await player.move()).screen.moves == 2


async def test_a_share_or_a_challenge_that_failed_can_be_made_again_at_once(discord, player):
    await play_out(await player.open("daily"))
    posts = [
        lambda: player.press("Share"),
        lambda: player.send_command("duel", opponent=Player(discord, 2)),
    ]
    for post in posts:
        (await post()).fault = (502, 0)
    # discord.py by itself would go on trying for 16 seconds.
    await asyncio.sleep(2 * PAST_THE_DEADLINE)
    for post in posts:
        assert not (await shown(await post())).message.is_private


async def test_an_answer_that_landed_despite_its_error_counts_once(discord, path, player):
    discord.faults_after_landing.append((502, 0))
    first = await player.move()
    await until(lambda: first.requests == 2)
    assert (await player.move()).screen.moves == (await saved_game(path, player)).moves == 2


async def test_with_slow_uploads_at_most_the_first_click_fails(discord, path, player):
    discord.network.upload_time = PAST_THE_DEADLINE
    await player.press(player.screen.legal_arrow())
    await asyncio.sleep(PAST_THE_DEADLINE)
    others = [Player(discord, 2).command("2048"), Player(discord, 3).command("daily")]
    click, public, private = await asyncio.gather(player.move(), *others)
    assert [each.callback_type for each in (click, public, private)] == [6, 5, 5]
    assert private.message.is_private and not public.message.is_private
    assert player.screen.board == (await saved_game(path, player)).board

    discord.network.upload_time = 0
    assert [(await player.move()).requests for _ in range(8)][-1] == 1


async def test_with_slow_uploads_a_fast_thumb_fails_at_most_once(bot, discord, path):
    player = await player_at(discord, path, start := Game.new(SEED, 8))
    discord.network.upload_time = PAST_THE_DEADLINE
    clicks = await thumb(player, ROUND_AND_ROUND * 3)
    await discord.bot.finish_clicks()
    assert all(click.callback_type for click in clicks[1:]) and not steps_back(player.message)
    saved = await saved_game(path, player)
    assert player.screen.board == saved.board == start.play(ROUND_AND_ROUND * 3).board


async def test_what_can_be_large_is_acknowledged_before_it_is_uploaded(bot, discord, path):
    player = await player_at(discord, path, wander(Game.new(SEED), 1000))
    privacy = (await player.command("privacy")).message
    # Even a small export then takes longer than the deadline.
    discord.network.upload_time = PAST_THE_DEADLINE
    clicks = [await player.press("Download my data", privacy), await player.press("Replay")]
    for click in clicks:
        assert not (await acknowledged(click)).callback_had_files
    for click in clicks:
        await until(lambda: click.written and click.message.files)  # noqa: B023
        assert (await shown(click)).message.is_private
