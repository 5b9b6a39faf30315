"""Races in chat, on a loopback Discord that enforces the limits on edits."""

import asyncio
import random
import re
import tempfile
from contextlib import asynccontextmanager
from itertools import pairwise
from time import perf_counter

from benchmarks.figures import MB, percentile, show
from tests.rig.loopback import loopback_discord
from tests.rig.player import SERVER_ID, Player
from tests.rig.process import BotProcess
from tests.rig.rate_limits import RateLimits

ROUND_TRIP = 0.15
PLAYING_SECONDS = 20


@asynccontextmanager
async def _limited_bot():
    limits = RateLimits()
    with tempfile.TemporaryDirectory() as folder:
        async with (
            loopback_discord(middlewares=[limits.enforce]) as discord,
            BotProcess(discord, folder) as bot,
        ):
            discord.network.set_round_trip(ROUND_TRIP)
            yield discord, bot, limits


async def _lobby(discord, number, size):
    """The card, and its racers. The first is the host."""
    guild_id = SERVER_ID + (number << 22)
    racers = [Player(discord, number * size + n, guild_id) for n in range(size)]
    card = (await racers[0].command("race", goal="clear-board")).message
    for racer in racers[1:]:
        racer.message = (await racer.click("Join", card)).message
    return card, racers


async def _race(card, racers, clicks_a_second):
    """Each racer's clicks, in order."""

    async def play(racer):
        while not racer.screen.enabled:
            await asyncio.sleep(0.25)
        clicks, ends = [], perf_counter() + PLAYING_SECONDS
        while perf_counter() < ends and racer.screen.legal_arrow():
            await asyncio.sleep(random.uniform(0.5, 1.5) / clicks_a_second)
            clicks.append(await racer.move())
        return clicks

    racers[0].message = (await racers[0].click("Start", card)).message
    return dict(zip(racers, await asyncio.gather(*map(play, racers)), strict=True))


def _delays(card, clicks_by_racer):
    """From each click to the first edit of the card that has its move."""
    edits = [
        (
            version.landed_at,
            dict(re.findall(r"(player\d+) · .* in (\d+) move", version.screen.text)),
        )
        for version in card.history
    ]
    return [
        min(at for at, moves in edits if int(moves.get(racer.name, 0)) >= click.screen.moves)
        - click.sent_at
        for racer, clicks in clicks_by_racer.items()
        for click in clicks
    ]


async def _measure(count, size, clicks_a_second):
    async with _limited_bot() as (discord, bot, limits):
        lobbies = []
        for first in range(0, count, 25):
            group = range(first, min(first + 25, count))
            lobbies += await asyncio.gather(*(_lobby(discord, number, size) for number in group))
        races = await asyncio.gather(*(_race(*lobby, clicks_a_second) for lobby in lobbies))
        memory = bot.stats.memory_info().rss / MB
        await discord.network.quiet(4)
    cards = [card for card, _ in lobbies]
    answers = [click.answer_time for race in races for clicks in race.values() for click in clicks]
    gaps = [b.landed_at - a.landed_at for card in cards for a, b in pairwise(card.history)]
    delays = [delay for each in zip(cards, races, strict=True) for delay in _delays(*each)]
    show("Moves", len(answers))
    show("Clicks: 99th percentile", percentile(answers, 0.99), "s")
    show("Clicks: slowest answer", max(answers), "s", at_most=3)
    show("Shortest time between two edits of a card", min(gaps), "s", at_least=2)
    show("Longest that a card was behind a click", max(delays), "s", at_most=4)
    show("Requests refused with a 429", limits.refused, at_most=0)
    show("Most requests in a second under the global limit", limits.busiest, at_most=50)
    show("Memory", memory, "MB")


async def one_card():
    await _measure(count=1, size=25, clicks_a_second=2)


async def many_races():
    await _measure(count=200, size=4, clicks_a_second=0.5)


SPEED = {"race-card": one_card, "races": many_races}
