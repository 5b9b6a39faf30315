"""A crowd on one board: a click counts if its maker saw the board, or made every move since."""

import asyncio

import pytest

from bot.engine.board import Direction
from bot.engine.game import Game
from bot.records import Mode, Seat
from tests.rig.arrange import SEED, opened, saved_at, seat_game, wander
from tests.rig.crowds import moves_shown, stampede, thumb
from tests.rig.player import Player, acknowledged

START = Game.new(SEED)


@pytest.fixture
async def players(bot, discord, path):
    players = [Player(discord, number) for number in range(20)]
    async with opened(path) as database:
        await seat_game(database, Seat(Mode.COOP, scope=players[0].channel_id), START)
    message = (await players[0].command("coop")).message
    for player in players:
        player.message = message
    return players


async def shared_game(path, player):
    async with opened(path) as database:
        return (await saved_at(database, Seat(Mode.COOP, scope=player.channel_id))).game


async def test_twenty_clicks_on_one_picture_make_one_move(discord, path, players):
    discord.network.set_round_trip(0.35)
    for turn in range(3):
        first, *rest = await asyncio.gather(
            *map(acknowledged, stampede(discord, players[turn:] + players[:turn]))
        )
        await discord.network.quiet()
        assert first.screen.moves == (await shared_game(path, players[0])).moves == turn + 1
        assert {(click.callback_type, click.requests) for click in rest} == {(6, 1)}
    assert moves_shown(players[0].message) == [0, 1, 2, 3]


async def test_one_players_quick_run_counts_and_a_click_into_it_does_not(discord, path, players):
    ada, ben = players[:2]
    expected = wander(START, 6)
    moves = [Direction(letter) for letter in expected.recent]
    with discord.network.uploads_held():
        await thumb(ada, moves[:3], a_second=1000)
        blind = await thumb(ben, Direction, a_second=1000)
        await thumb(ada, moves[3:], a_second=1000)
        await asyncio.gather(*map(acknowledged, blind))
    await discord.network.quiet()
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
