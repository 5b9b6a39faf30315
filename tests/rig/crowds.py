"""Ways in which people really click: too fast, all at once, and twenty on one board."""

import asyncio
import random
import time
from itertools import pairwise

from tests.rig.arrange import opened, put_game, solo
from tests.rig.player import Player
from tests.rig.strategies import look_ahead


async def player_at(discord, address, game, number=1):
    """A player whose board shows this game."""
    player = Player(discord, number)
    async with opened(address) as database:
        await put_game(database, solo(player.id), game)
    return await player.open()


async def thumb(player, directions, a_second=8):
    """Press arrows at a steady pace, whatever the picture shows. Returns the clicks."""
    start, clicks = time.perf_counter(), []
    for number, direction in enumerate(directions):
        await asyncio.sleep(start + number / a_second - time.perf_counter())
        clicks.append(await player.press(player.screen.arrow(direction)))
    return clicks


def stampede(discord, players):
    """Everyone makes a move in the same instant. Returns the clicks."""
    clicks = [player.about_to_press(player.screen.legal_arrow()) for player in players]
    discord.send(clicks)
    return clicks


def moves_shown(message):
    """The count of moves in each of a board's pictures, in the order in which they landed."""
    return [version.screen.moves for version in message.history]


def steps_back(message):
    return sum(later < earlier for earlier, later in pairwise(moves_shown(message)))


async def join_in(player, clicks, seconds_between, seconds_to_see):
    """Keep choosing a good move for the board as it was a moment ago, until the game ends.

    Discord sends a click with the message as it has it, which may be newer than what the player
    saw. So each click is noted in `clicks` with whether its maker had seen that message.
    """
    rng = random.Random(player.id)
    history = player.message.history
    while player.screen.legal_arrow():
        then = time.perf_counter() - seconds_to_see
        seen = next((each for each in reversed(history) if each.landed_at < then), history[0])
        click = await player.press(player.screen.arrow(look_ahead(seen.screen.board, rng)))
        clicks.append((click, seen.screen.moves == player.screen.moves))
        await asyncio.sleep(rng.uniform(0.5, 1.5) * seconds_between)
