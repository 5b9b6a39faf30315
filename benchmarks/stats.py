"""How long /stats takes for a player with a long record."""

import random
from statistics import median

from benchmarks.figures import percentile, show
from benchmarks.load import running_bot
from bot.common.clock import DAY
from bot.engine.challenge import CHALLENGE_RULES
from bot.engine.game import Game
from bot.game import codec
from bot.game.ladders import Ladder
from tests.rig.arrange import SEED, wander
from tests.rig.player import SERVER_ID, Player

# 10,000 games in all.
OWN_GAMES, DAILIES, DUELS = 8000, 1000, 1000
# On each of the last 30 dailies.
RIVALS = 1000
LAST_DAY = 20_000


async def _fill(database):
    rng = random.Random(2048)
    player = Player(None, 0).id
    state = codec.encode(wander(Game.new(SEED), 150).without_undo())
    slots = [("solo", 0, 0, "classic")] * OWN_GAMES
    slots += [("daily", LAST_DAY - n, 1, CHALLENGE_RULES) for n in range(DAILIES)]
    slots += [("duel", n, 1, CHALLENGE_RULES) for n in range(DUELS)]
    rng.shuffle(slots)
    ladders = [Ladder.DAILY.on(LAST_DAY - n) for n in range(30)]
    async with database.bulk(write=True) as bulk:
        await bulk.run(
            """INSERT INTO games (id, player_id, mode, scope, live, rules, started_at, score, peak,
                   top_tile, state, points, size, record, revision, moves, is_over, undos, hints)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?8, ?9, ?10, 600, 4, 0, 0, 100, 1, 0, 0)""",
            [
                (n, player, *slot, slot[1] * DAY, 11 * tile + n, tile, state)
                for n, slot in enumerate(slots)
                for tile in [2 ** rng.randint(7, 12)]
            ],
        )
        await bulk.run(
            """INSERT INTO duels (id, challenger_player_id, challenger_score, opponent_player_id,
                   rules, seed, server_id, challenger_name, opponent_name, opponent_score,
                   deadline, state)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6, 0, '', '', 600, 0, 'settled')""",
            [(n, player, rng.randint(400, 800), n, CHALLENGE_RULES, SEED) for n in range(DUELS)],
        )
        await bulk.run(
            """INSERT INTO scores (player_id, server_id, ladder, score, tile, reached)
               VALUES (?1, ?2, ?3, ?4, 256, ?1)""",
            [
                (who, SERVER_ID, ladder, 600 if who == player else rng.randint(400, 800))
                for ladder in ladders
                for who in (player, *range(1, RIVALS))
            ],
        )


async def long_record():
    async with running_bot(_fill) as (discord, _):
        player = Player(discord, 0)
        answers = [await player.command("stats") for _ in range(100)]
    assert f"{OWN_GAMES:,}" in answers[-1].screen.text and len(answers[-1].screen.alts) == 2
    times = [answer.answer_time * 1000 for answer in answers]
    show("/stats with 10,000 games, and both charts: median", median(times), "ms", under=100)
    show("The same: 95th percentile", percentile(times, 0.95), "ms", under=100)


ON_REQUEST = {"stats": long_record}
