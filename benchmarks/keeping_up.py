"""What players wait for when Discord is 350 ms away: a fast thumb, and a crowd on one board."""

import asyncio
import random
from itertools import pairwise
from statistics import fmean, median

from benchmarks.figures import percentile, show
from benchmarks.load import running_bot
from bot.engine.board import Direction
from bot.engine.game import Game
from tests.rig.arrange import SEED, wander
from tests.rig.crowds import join_in, player_at, steps_back, thumb
from tests.rig.player import SERVER_ID, Player
from tests.rig.strategies import look_ahead, play_out

ROUND_TRIP = 0.35
CLICKS = 48
RUNS = 5
BOARDS = 6
# The picture's way to a phone, and a quick person's reaction.
SECONDS_TO_SEE = ROUND_TRIP / 2 + 0.25


async def _run(discord, bot, number, a_second=8, moves=CLICKS, upload_time=0):
    """One player's clicks. Returns them, and the seconds from the last to the final picture."""
    game = wander(Game.new(SEED), moves, seed=number)
    assert game.moves == moves
    player = await player_at(discord, bot.folder / "2048.db", Game.new(SEED), number)
    discord.network.upload_time = upload_time
    clicks = await thumb(player, map(Direction, game.recent), a_second)
    await discord.network.quiet(2)
    discord.network.upload_time = 0
    assert not steps_back(player.message)
    assert _failed(clicks) or player.screen.board == game.board
    return clicks, player.message.history[-1].landed_at - clicks[-1].sent_at


def _requests(clicks):
    return sum(click.requests for click in clicks)


def _failed(clicks):
    return sum(click.callback_type is None for click in clicks)


async def fast_thumb():
    async with running_bot() as (discord, bot):
        discord.versions_kept = None
        discord.network.set_round_trip(ROUND_TRIP)
        runs = [await _run(discord, bot, number) for number in range(1, RUNS + 1)]
        lag = max(lag for _, lag in runs)
        show(f"{CLICKS} clicks at 8 a second: last click to final picture", lag, "s", under=1)
        requests = max(_requests(clicks) for clicks, _ in runs)
        show("The same: requests", requests, at_most=CLICKS + 6)
        show("The same: clicks that failed", sum(_failed(clicks) for clicks, _ in runs), at_most=0)

        clicks, lag = await _run(discord, bot, RUNS + 1, a_second=1, moves=10)
        show("A click a second: click to picture", lag, "s")
        show("The same: requests a move", _requests(clicks) / len(clicks), at_most=1)

        for number, seconds in enumerate((0.4, 3.3), start=RUNS + 2):
            clicks, lag = await _run(discord, bot, number, upload_time=seconds)
            show(f"8 a second, uploads {seconds} s longer: last click to final picture", lag, "s")
            show("The same: requests", _requests(clicks))
            show("The same: clicks that failed", _failed(clicks), at_most=int(seconds > 3))


async def _shared_board(discord, number):
    """Twenty people, each clicking about once a second, until their game ends."""
    players = [Player(discord, 20 * number + n, SERVER_ID + (number << 23)) for n in range(20)]
    message = (await players[0].command("coop")).message
    clicks = []
    for player in players:
        player.message = message
    await asyncio.gather(*(join_in(player, clicks, 1, SECONDS_TO_SEE) for player in players))
    return message, clicks


def _blind(clicks):
    """For each picture that answers a click on one not yet seen: whether one player made both."""
    answered = [(click, had_seen) for click, had_seen in clicks if click.written]
    return [
        click.player is before.player
        for (before, _), (click, had_seen) in pairwise(answered)
        if not had_seen
    ]


async def coop_crowd():
    rng = random.Random(2048)
    starts = [Game.new(rng.randbytes(16)) for _ in range(40)]
    alone = fmean(play_out(start, look_ahead, rng).moves for start in starts)
    async with running_bot() as (discord, _):
        discord.versions_kept = None
        discord.network.set_round_trip(ROUND_TRIP)
        boards = await asyncio.gather(*(_shared_board(discord, n) for n in range(BOARDS)))
        await discord.network.quiet()
    clicks = [noted for _, own in boards for noted in own]
    lags = [click.shown_at - click.sent_at for click, _ in clicks if click.written]
    show("One such player alone: moves to the end", round(alone))
    show("Twenty on one board: moves to the end", round(fmean(m.screen.moves for m, _ in boards)))
    is_own = [each for _, own in boards for each in _blind(own)]
    show("Moves made on the mover's own unseen move", 100 * sum(is_own) / len(lags), "%")
    show("Moves made on someone else's unseen move", is_own.count(False), at_most=0)
    show("From a click to the picture that answers it: median", median(lags), "s")
    show("The same: 99th percentile", percentile(lags, 0.99), "s", under=1)
    show("The same: longest", max(lags), "s")
    show(f"Clicks that failed, of {len(clicks):,}", _failed(c for c, _ in clicks), at_most=0)
    show("Pictures that went backwards", sum(steps_back(m) for m, _ in boards), at_most=0)


SPEED = {"thumb": fast_thumb, "coop": coop_crowd}
