"""Setting up positions and scores that would take too long to play to."""

import itertools
import random
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace

from bot.common.clock import DAY
from bot.db.address import database_at
from bot.db.schema import migrate, shipped_migrations
from bot.engine.board import Board, Direction
from bot.engine.game import Game
from bot.game import store as games
from bot.game.models import Actor, GameSlot, SavedGame
from bot.game.modes import Mode
from bot.game.requests import Action, PlayRequest

SEED = bytes(range(16))
NOON = 20_000 * DAY + DAY // 2
LAST_MOVE = "0 8 16 32/16 32 64 128/8 16 32 64/16 32 64 128"

_ids = itertools.count(10**17)


def board(text):
    """A board from rows such as "2 0 0/0 4 0/0 0 0"."""
    return Board.from_rows([map(int, row.split()) for row in text.split("/")])


def game_at(text, **fields):
    return replace(Game(SEED, board(text), board(text)), **fields)


def actor(player_id=1, time=NOON, guild_id=10, name=None, channel_id=100):
    return Actor(next(_ids), time, player_id, name or f"player{player_id}", guild_id, channel_id)


def solo(player_id):
    return GameSlot(Mode.SOLO, player_id)


def wander(game, moves, seed=0):
    """The game after that many random moves, or at its end."""
    rng = random.Random(seed)
    for _ in range(moves):
        if not game.is_over:
            game = game.move(rng.choice(list(game.board.legal_moves())))
    return game


@asynccontextmanager
async def opened(address):
    async with aclosing(database_at(str(address), create=True)) as database:
        await migrate(database, shipped_migrations(database))
        yield database


async def saved_at(database, slot):
    return (await games.load(database, slot)).saved


async def put_game(database, slot, game):
    """Make `game` the one at the slot."""
    if not await games.load(database, slot):
        await database.commit(games.insert(SavedGame(next(_ids), slot, game), NOON))
    saved = await saved_at(database, slot)
    tile = game.board.largest_tile
    await database.commit(*games.update(saved._replace(game=game, peak=game.score, top_tile=tile)))


async def fill_games(database, player_id, count):
    """Past games, of which a hundred differ."""
    played = [wander(Game.new(n.to_bytes(16)), 190, n).without_undo() for n in range(100)]
    statements = []
    for game in itertools.islice(itertools.cycle(played), count):
        saved = SavedGame(next(_ids), solo(player_id), game)
        statements += [games.insert(saved, NOON), *games.update(saved)]
        statements.append(games.retire(saved._replace(revision=1), NOON))
    await database.commit(*statements)


async def fill_scores(database, guild_id, scores):
    """Rank (player id, score) pairs, earliest first."""
    async with database.bulk(write=True) as bulk:
        await bulk.run(
            "INSERT INTO members VALUES (?1, ?2, ?3)",
            [(player, guild_id, f"rival{player}") for player, _ in scores],
        )
        await bulk.run(
            "INSERT INTO scores VALUES (?1, ?2, 'best', ?3, 256, ?4)",
            [(player, guild_id, score, n) for n, (player, score) in enumerate(scores)],
        )


async def press(services, slot, action=Action.MOVE, directions=(), size=None, **details):
    """One of a quick run of clicks by the slot's player, on a message that they keep up with."""
    click = actor(**{"player_id": slot.player_id, **details})
    seen = (await services.games.look(click, slot)).stamp
    ways = list(map(Direction, directions))
    return await services.games.play(
        PlayRequest(click, slot, action, seen, ways, size=size, message_id=1, is_behind=True)
    )


async def move(services, slot, directions, **details):
    return await press(services, slot, Action.MOVE, directions, **details)


async def reset(services, click):
    await services.leaderboard.begin_reset(click, click.guild_id, click.id)
    await services.leaderboard.complete_reset(click.guild_id)
