"""What the languages add to a click, and what the garbage collector's tuning saves."""

import asyncio
import itertools
import subprocess
import sys
from collections import Counter
from contextlib import AsyncExitStack

from benchmarks.clicks import FLOOR, click_cost
from benchmarks.figures import MB, cpu_seconds, show
from benchmarks.load import running_bot
from bot.i18n.language import languages
from tests.rig.player import acknowledged, crowd
from tests.rig.screen import ARROWS

LOAD_LANGUAGES = """
import psutil
from bot.i18n import language, text

def use(each):
    with language.use_language(each):
        text.number(1000), text.date_at(0), text.listed("abc"), each.name

use(language.current_language())
before = psutil.Process().memory_info().rss
for each in language.languages().values():
    use(each)
print(psutil.Process().memory_info().rss - before)
"""


async def _round_of_arrows(player):
    """Blind, as the rig reads only English. Returns how many of them moved the board."""
    clicks = [await acknowledged(await player.press(arrow)) for arrow in ARROWS.values()]
    return sum(click.callback_type == 7 for click in clicks)


async def language_costs():
    added = int(subprocess.check_output([sys.executable, "-c", LOAD_LANGUAGES]))
    show(f"Memory for {len(languages())} languages, beyond English", added / MB, "MB", under=10)
    async with running_bot() as (discord, bot):
        crowds = {"English": await crowd(discord, 100), "others": await crowd(discord, 100, 101)}
        locales = itertools.cycle([{"es": "es-ES"}.get(code, code) for code in languages()][1:])
        for player in crowds["others"]:
            player.locale = next(locales)
        spent, moves = Counter(), Counter()
        for number in range(16):
            for kind, players in crowds.items():
                before = cpu_seconds(bot.stats)
                moved = sum(await asyncio.gather(*map(_round_of_arrows, players)))
                # The first round fills the caches.
                if number:
                    spent[kind] += cpu_seconds(bot.stats) - before
                    moves[kind] += moved
    english, others = (spent[kind] / moves[kind] for kind in crowds)
    show("CPU per move in English", english * 1000, "ms")
    show("In the other languages, against English", others / english, "x", at_most=1.05)


async def collector():
    kinds = {"tuned": {}, "untuned": FLOOR | {"program": "benchmarks.untuned"}}
    async with AsyncExitStack() as stack:
        rivals = {}
        for kind, options in kinds.items():
            discord, bot = await stack.enter_async_context(running_bot(**options))
            rivals[kind] = bot, await crowd(discord, 500)
        spent = Counter()
        for _, (kind, (bot, players)) in itertools.product(range(6), rivals.items()):
            spent[kind] += await click_cost(bot, players, 1000)
    show(
        "500 playing: CPU per click, untuned against tuned", spent["untuned"] / spent["tuned"], "x"
    )


SPEED = {"languages": language_costs}
ON_REQUEST = {"collector": collector}
