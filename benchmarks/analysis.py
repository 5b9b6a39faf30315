"""The analysis board in Chromium, with 150 ms of delay: opening a game, and stepping through it."""

import asyncio
from itertools import count
from statistics import median
from time import perf_counter

from benchmarks.figures import percentile, show
from benchmarks.load import running_bot
from benchmarks.web import ROUND_TRIP, WATCH, type_keys
from bot.coach.search import weigh_moves
from bot.engine.game import Game
from bot.game import store as games
from tests.rig import strategies
from tests.rig.arrange import NOON, put_game, saved_at, solo, wander
from tests.rig.browser import async_chromium
from tests.rig.player import Player
from tests.rig.web import link_of, relayed, web_on

# Seconds from changing the address until there are tiles, and until there are grades.
OPEN = """async (route) => {
    const start = performance.now();
    const until = async (selector) => {
        while (!document.querySelector(selector)) await new Promise((go) => setTimeout(go, 5));
        return (performance.now() - start) / 1000;
    };
    for (const part of document.querySelectorAll("#sides .tile, #summary b")) part.remove();
    location.hash = route;
    return [await until("#sides .tile"), await until("#summary b")];
}"""


def _quick_coach(board, _):
    worths = weigh_moves(board, 2)
    return max(worths, key=worths.__getitem__)


def _lasting(moves):
    starts = (Game.new(number.to_bytes(16)) for number in count())
    played = (strategies.play_out(start, _quick_coach, None, moves) for start in starts)
    return next(game for game in played if game.moves == moves)


async def _steps(page, relay):
    sent = relay.bytes_to_bot
    times = await type_keys(page, 40, 0.4, ["ArrowRight"] * 3 + ["ArrowLeft"])
    waits = [at - key for key, at in zip(times["keys"], times["slides"], strict=False) if at]
    show("From a key to the step's first frame: median", median(waits), "ms", under=17)
    show("The same: 95th percentile", percentile(waits, 0.95), "ms")
    show("Bytes to the bot meanwhile, which only a ping needs", relay.bytes_to_bot - sent)


async def _beside(discord):
    """The slowest replay and hint of other players, asked for in turn until it is cancelled."""
    slowest = {"replay": 0.0, "hint": 0.0}
    try:
        for number in count(3):
            other = await Player(discord, number).open()
            await other.move()
            start = perf_counter()
            await other.click("Hint")
            hinted = perf_counter()
            await other.command("replay")
            slowest["hint"] = max(slowest["hint"], hinted - start)
            slowest["replay"] = max(slowest["replay"], perf_counter() - hinted)
            await asyncio.sleep(0.5)
    finally:
        for name, seconds in slowest.items():
            show(f"Another player's {name} meanwhile, at worst", seconds, "s")


async def analysis():
    # It ends badly, as the slips of a lost game are weighed twice.
    usual = wander(_lasting(950), 10_000)
    played, ids = [usual, usual, _lasting(10_000)], []

    async def prepare(database):
        slot = solo(Player(None).id)
        for game in played:
            await put_game(database, slot, game)
            saved = await saved_at(database, slot)
            await database.commit(games.retire(saved, NOON))
            ids.append(saved.id)

    async with (
        relayed(ROUND_TRIP) as relay,
        running_bot(prepare, **web_on(relay.target, relay.port)) as (discord, _),
        async_chromium() as browser,
    ):
        player, other = await Player(discord).open(), await Player(discord, 2).open()
        page = await browser.new_page(viewport={"width": 360, "height": 640})
        await page.add_init_script(WATCH)
        await page.goto(await link_of(player))
        await page.wait_for_selector(".tile")
        for game_id, how in zip(ids, ("starting the worker", "with it running"), strict=False):
            steppable, graded = await page.evaluate(OPEN, f"review/{game_id}")
            show(f"{usual.moves:,} moves, {how}: until it steps", steppable, "s", at_most=0.5)
            show("The same: until it is graded", graded, "s", at_most=3)
        await _steps(page, relay)

        await other.click("Hint")
        sent, beside = relay.bytes_to_browser, asyncio.create_task(_beside(discord))
        steppable, graded = await page.evaluate(OPEN, f"review/{ids[-1]}")
        beside.cancel()
        await asyncio.wait([beside])
        show("10,000 moves: until it steps", steppable, "s")
        show("The same: until it is graded", graded, "s")
        show("The same: bytes", (relay.bytes_to_browser - sent) / 1000, "kB", under=200)
        await _steps(page, relay)


ON_REQUEST = {"analysis": analysis}
