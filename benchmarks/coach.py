"""What the coach costs, and whether its accuracy figure means anything."""

import asyncio
import random
import time
from itertools import cycle, pairwise
from pathlib import Path
from statistics import fmean, median

from benchmarks.figures import MB, percentile, show
from benchmarks.load import idle_and_busy, running_bot
from bot.coach.reasons import prove
from bot.engine.game import Game
from bot.features.coaching.tasks import find_puzzles
from bot.features.coaching.text import shown_mistakes
from bot.game import store as games
from tests.rig import strategies
from tests.rig.arrange import NOON, SEED, put_game, saved_at, solo
from tests.rig.coaching import recorded, reviewed
from tests.rig.player import Player, crowd


def _slipping(board, rng):
    return (strategies.at_random if rng.random() < 0.2 else strategies.coach)(board, rng)


def _marks(name, played, shown):
    """Print a player's accuracy and fair puzzles, and return each game's accuracy."""
    reviews = list(map(reviewed, played))
    marks = [review.accuracy for review in reviews]
    puzzles = [find_puzzles(recorded(game), 0, game.moves) for game in played]
    shown["mistakes"] += [
        (each.board, each.played, each.better)
        for review in reviews
        for each in shown_mistakes(review)
    ]
    shown["puzzles"] += [(each.board, each.played, each.best) for game in puzzles for each in game]
    spread = f"{min(marks):.0f} to {max(marks):.0f}; median puzzles {median(map(len, puzzles)):g}"
    show(f"{name}: mean of {len(marks)} games ({spread})", fmean(marks), "%")
    return marks


def _reasons(kind, choices):
    """With the moves swapped, a reason that said nothing about their worth would be as common."""
    share = fmean(bool(prove(*choice)) for choice in choices)
    show(f"Of {len(choices):,} {kind} shown, those with a reason", 100 * share, "%", at_least=67)
    swapped = fmean(bool(prove(board, better, worse)) for board, worse, better in choices)
    show("The same with the two moves swapped", 100 * swapped, "%")


def accuracy():
    rng = random.Random(2048)
    players = {
        "Random": strategies.at_random,
        "Greedy": strategies.greedy,
        "Look-ahead": strategies.look_ahead,
        "Coach slipping": _slipping,
        "Coach": strategies.coach,
    }
    means, shown = [], {"mistakes": [], "puzzles": []}
    for name, player in players.items():
        starts = [Game.new(rng.randbytes(16)) for _ in range(20)]
        played = [strategies.play_out(start, player, rng, moves=1000) for start in starts]
        marks = _marks(name, played, shown)
        means.append(fmean(marks))
    thrown = [strategies.play_out(game, strategies.at_random, rng) for game in played]
    show(
        "The highest of a thrown game",
        max(_marks("Coach, then thrown", thrown, shown)),
        "%",
        under=85,
    )
    show("The lowest of the coach's own play", min(marks), "%", at_least=97)
    show("Players out of order", sum(a >= b for a, b in pairwise(means)), at_most=0)
    for kind, choices in shown.items():
        _reasons(kind, choices)


def _peak_memory(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / MB


async def _timed(player, command):
    start = time.perf_counter()
    answer = await player.command(command)
    return time.perf_counter() - start, answer.message.files


async def costs():
    rng = random.Random(2048)
    played = {
        1: strategies.play_out(Game.new(SEED), strategies.coach, rng, moves=1000),
        2: strategies.play_out(Game.new(SEED), strategies.at_random, rng, moves=2),
        3: strategies.play_out(Game.new(SEED, 8), strategies.greedy, rng, moves=30_000),
    }
    played[4] = played[1]
    copies = range(100, 200)
    unreviewed = cycle(copies)

    async def prepare(database):
        for number, game in (played | dict.fromkeys(copies, played[1])).items():
            slot = solo(Player(None, number).id)
            await put_game(database, slot, game)
            await database.commit(games.retire(await saved_at(database, slot), NOON))

    async with running_bot(prepare) as (discord, bot):
        long, brief, marathon, other = (Player(discord, number) for number in played)
        seconds, _ = await _timed(brief, "replay")
        show("Starting the worker, with a replay of two moves", seconds, "s")
        (worker,) = bot.workers
        before = worker.memory_info().rss / MB
        seconds, files = await _timed(long, "replay")
        show("Replay of 1,000 moves: time", seconds, "s", at_most=1)
        show("Replay of 1,000 moves: size", len(files["replay.gif"]) / MB, "MB", at_most=3)
        show("Replay of 1,000 moves: extra memory", _peak_memory(worker) - before, "MB", at_most=50)
        seconds, _ = await _timed(long, "review")
        show("Review of 1,000 moves, loading the network too", seconds, "s", at_most=5)
        seconds, files = await _timed(marathon, "replay")
        show(f"Replay of {played[3].moves:,} moves on 8x8: time", seconds, "s")
        show("The same: size", len(files["replay.gif"]) / MB, "MB", at_most=10)

        # At its slowest: a new worker, a search that finds nothing, and then a game of the bot's.
        seconds, _ = await _timed(other, "puzzle")
        show("Puzzle after 1,000 flawless moves, starting the worker too", seconds, "s", at_most=3)
        slowest = max([(await _timed(Player(discord, n), "puzzle"))[0] for n in range(20, 40)])
        show("Puzzle for a player with no games: slowest of 20", slowest, "s", at_most=3)

        players = await crowd(discord, 5, first=10)
        await players[0].click("Hint")

        async def study():
            # A game is graded only once, so each round has another.
            await asyncio.gather(
                Player(discord, next(unreviewed)).command("review"), other.command("replay")
            )

        idle, busy = await idle_and_busy(players, study, rounds=5, clicks=1000)
        for process in bot.workers:
            job = "Review and replay" if process == worker else "Hint and puzzle"
            show(f"{job} worker's peak memory", _peak_memory(process), "MB", at_most=100)
    calm, loaded = percentile(idle, 0.95), percentile(busy, 0.95)
    show("Others' clicks, idle: 95th percentile", calm * 1000, "ms")
    show("The same while reviews and replays run, against idle", loaded / calm, "x", at_most=2)


ON_REQUEST = {"coach": costs, "accuracy": accuracy}
