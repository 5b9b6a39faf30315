"""Games for the coach to look back on."""

import random

from bot.coach.search import best_move
from bot.engine.game import Game
from bot.game.models import GameSlot
from bot.game.modes import Mode
from tests.rig.arrange import SEED, put_game, saved_at, solo, wander
from tests.rig.strategies import at_random, play_out


async def lost_game(world, size=4, seed=0):
    if size != 4:
        await world.command(world.ada, "2048", size=size)
    game = wander(Game.new(SEED, size), 10_000, seed)
    await put_game(world.database, solo(world.ada.id), game)
    return await world.command(world.ada, "2048")


async def finish(world, board, mode, strategy=at_random):
    """Play a challenge to its end, the last move by a click. Returns the finished game."""
    ((scope,),) = await world.database.fetch(
        "SELECT MAX(scope) FROM games WHERE player_id = ?1 AND mode = ?2", board.actor.id, mode
    )
    slot = GameSlot(Mode(mode), board.actor.id, scope)
    start = (await saved_at(world.database, slot)).game
    ended = play_out(start, strategy, random.Random(0))
    await put_game(world.database, slot, ended.undo())
    arrow = board.screen.arrow(ended.recent[-1])
    # The first press only brings the message up to date.
    await board.press(arrow)
    await world.env.advance_time(1)
    await board.press(arrow)
    assert (await saved_at(world.database, slot)).game.board == ended.board
    return ended


async def play_daily(world, player, strategy=at_random):
    return await finish(world, await world.command(player, "daily"), "daily", strategy)


async def answer(puzzle, right=True):
    board = puzzle.screen.board
    best = best_move(board)
    move = best if right else next(move for move in board.legal_moves() if move is not best)
    await puzzle.press(puzzle.screen.arrow(move))
    return board
