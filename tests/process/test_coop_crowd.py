"""A crowd on one board: a click counts if its maker saw the board, or made every move since."""

import asyncio
from time import perf_counter

import pytest

from bot.engine.board import Direction
from bot.engine.game import Game
from bot.game.models import GameSlot
from bot.game.modes import Mode
from bot.game.requests import QUICK_SECONDS
from tests.rig.arrange import SEED, opened, put_game, saved_at, wander
from tests.rig.crowds import moves_shown, stampede, thumb
from tests.rig.player import Player, acknowledged
from tests.rig.process import until

START = Game.new(SEED)


@pytest.fixture
async def players(bot, discord, path):
    players = [Player(discord, number) for number in range(20)]
    async with opened(path) as database:
        await put_game(database, GameSlot(Mode.COOP, scope=players[0].channel_id), START)
    message = (await players[0].command("coop")).message
    for player in players:
        player.message = message
    return players


async def shared_game(path, player):
    async with opened(path) as database:
        return (await saved_at(database, GameSlot(Mode.COOP, scope=player.channel_id))).game


async def test_twenty_clicks_on_one_picture_make_one_move(discord, path, players):
    discord.network.set_round_trip(0.35)
    for turn in range(3):
        # Long enough for everyone to have seen the picture.
        await asyncio.sleep(1)
        first, *rest = await asyncio.gather(
            *map(acknowledged, stampede(discord, players[turn:] + players[:turn]))
        )
        await discord.bot.finish_clicks()
        assert first.screen.moves == (await shared_game(path, players[0])).moves == turn + 1
        assert {(click.callback_type, click.requests) for click in rest} == {(6, 1)}
    assert moves_shown(players[0].message) == [0, 1, 2, 3]


async def test_a_near_host_too_drops_a_click_made_before_a_phone_has_the_picture(
    discord, path, players
):
    ada, ben = players[:2]
    discord.network.set_round_trip(0.15)
    moved = await ada.move()
    await asyncio.sleep(0.25)
    # Dates the click exactly, however long a busy machine overslept.
    discord.clock_ahead = moved.shown_at + 0.25 - perf_counter()
    blind = await acknowledged(await ben.press(ben.screen.legal_arrow()))
    assert blind.callback_type == 6 and (await shared_game(path, ada)).moves == 1


async def test_a_slow_upload_does_not_leave_a_crowd_redrawing_for_ever(discord, players):
    discord.network.set_round_trip(0.35)
    with discord.network.uploads_held():
        await players[0].press(players[0].screen.legal_arrow())
        await asyncio.sleep(1)
        discord.clock_ahead += QUICK_SECONDS
    await until(lambda: players[0].screen.moves == 1)
    for player in players[1:]:
        await player.press(player.screen.legal_arrow())
        await asyncio.sleep(0.15)
    await discord.bot.finish_clicks()
    assert players[0].screen.moves > 1
    assert not any("Old board" in each.screen.text for each in players[0].message.history)


async def test_the_first_quick_run_on_a_board_under_way_counts(discord, path, players):
    ada = players[0]
    async with opened(path) as database:
        await put_game(database, GameSlot(Mode.COOP, scope=ada.channel_id), wander(START, 9))
    await ada.open("coop")
    discord.network.set_round_trip(0.35)
    assert [(await ada.move()).screen.moves for _ in range(3)] == [10, 11, 12]


async def test_one_players_quick_run_counts_and_a_click_into_it_does_not(discord, path, players):
    ada, ben = players[:2]
    expected = wander(START, 6)
    moves = [Direction(letter) for letter in expected.recent]
    with discord.network.uploads_held():
        await thumb(ada, moves[:3], a_second=1000)
        blind = await thumb(ben, Direction, a_second=1000)
        await thumb(ada, moves[3:], a_second=1000)
        await asyncio.gather(*map(acknowledged, blind))
    await discord.bot.finish_clicks()
    assert ada.screen.board == (await shared_game(path, ada)).board == expected.board
    assert not any(click.written for click in blind)
    assert (await ben.move()).screen.moves == 7


async def test_while_people_play_every_other_way_in_leads_to_their_message(discord, path, players):
    ada, ben = players[:2]
    await ben.open("coop")
    await ada.move()
    for answer in (await ben.move(), await ben.command("coop")):
        assert answer.message.is_private
        assert answer.screen.buttons["Go to the board"]["url"].endswith(f"/{ada.message.id}")
    assert (await shared_game(path, ada)).moves == 1

    discord.clock_ahead += 3600
    await ben.open("coop")
    assert not ben.message.is_private and (await ben.move()).screen.moves == 2
