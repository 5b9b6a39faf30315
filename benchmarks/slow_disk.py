"""Chat and the web board, on a disk that takes as long to sync as a memory card."""

import tempfile
from pathlib import Path
from statistics import median

from benchmarks.clicks import play
from benchmarks.figures import show
from benchmarks.load import running_bot
from benchmarks.web import fast_keys, in_chromium
from tests.rig.player import crowd
from tests.rig.strace import slow_syncs, syncs_in


async def slow_disk():
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "syncs")
        within = slow_syncs(log, 0.02)
        async with running_bot(within=within) as (discord, _):
            players = await crowd(discord, 500)
            before = syncs_in(log)
            times = await play(players, 10_000)
        show("500 players: moves in a sync", len(times) / (syncs_in(log) - before))
        show("500 players: median acknowledgement", median(times), "s")
        show("500 players: slowest acknowledgement", max(times), "s", at_most=3)
        show("500 players: not acknowledged in time", sum(time > 3 for time in times), at_most=0)
        async with in_chromium(within=within) as (player, page, _):
            await fast_keys(player, page, most=300)


SPEED = {"slow-disk": slow_disk}
