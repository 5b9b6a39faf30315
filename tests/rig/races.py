"""Getting to the end of a race."""

from dataclasses import replace

from bot.game.models import GameSlot
from bot.game.modes import Mode
from tests.rig.arrange import board, put_game, saved_at


def race_slot(player_id, race_id):
    return GameSlot(Mode.RACE, player_id, race_id)


async def set_board(database, slot, rows, **fields):
    game = (await saved_at(database, slot)).game
    await put_game(database, slot, replace(game, board=board(rows), **fields))


async def near_the_finish(database, slot, points=0):
    """Leave the racer one move left from finishing."""
    game = (await saved_at(database, slot)).game
    half = (game.rules.goal or 4) // 2
    last = {"move_limit": game.moves + 1, "points": points} if game.rules.has_points else {}
    await set_board(database, slot, f"{half} {half} 0 0" + "/0 0 0 0" * 3, **last)
