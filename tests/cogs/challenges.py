"""Getting to the end of a daily or a duel."""

from dataclasses import replace

from bot.engine.board import Direction
from bot.game.models import GameSlot
from bot.game.modes import Mode
from tests.rig import arrange

# Its one move leaves 14 cells empty.
ALMOST_EMPTY = arrange.board("0 0 0 256/0 0 0 0/0 0 0 0/0 0 0 0")


async def near_the_end(world, actor, mode, tally):
    """Leave the player's latest challenge one move from ending on that tally."""
    ((scope,),) = await world.database.fetch(
        "SELECT MAX(scope) FROM games WHERE player_id = ?1 AND mode = ?2", actor.id, mode
    )
    slot = GameSlot(Mode(mode), actor.id, scope)
    game = (await arrange.saved_at(world.database, slot)).game
    so_far = {"points": tally - 14} if game.rules.has_points else {"score": tally}
    game = replace(game, board=ALMOST_EMPTY, move_limit=game.moves + 1, **so_far)
    await arrange.put_game(world.database, slot, game)


async def finish_daily(world, actor, tally):
    await world.command(actor, "daily")
    await near_the_end(world, actor, "daily", tally)
    board = await world.command(actor, "daily")
    await board.press(board.screen.arrow(Direction.LEFT))
    return board


async def accepted(world, challenger=None, opponent=None):
    opponent = opponent or world.ben
    card = await world.command(challenger or world.ada, "duel", opponent=opponent)
    await card.seen_by(opponent).press("Accept")
    return card


async def last_move_to_make(world, card, actor, tally):
    await card.seen_by(actor).press("Play")
    await near_the_end(world, actor, "duel", tally)
    return await card.seen_by(actor).click("Play")


async def finish_duel(world, card, actor, tally):
    """The message that answers the last move: the board, or the result."""
    board = await last_move_to_make(world, card, actor, tally)
    return await board.click(board.screen.legal_arrow())


async def erase(world, player):
    notice = await world.command(player, "privacy")
    await notice.press("Erase my data")
    await notice.press("Erase everything")


async def now(world):
    """By the clock that interactions carry."""
    board = await world.command(world.ada, "help")
    return (board.message.id >> 22) // 1000 + 1_420_070_400


async def tick(world):
    await world.env.bot.services.scheduler.tick(await now(world))
