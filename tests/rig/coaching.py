"""Asking the coach about games, and leaving a row in each of its tables."""

from bot.coach.review import review
from bot.engine.board import Direction
from bot.engine.game import Recording
from bot.features.coaching import preview_store
from bot.features.coaching import store as coaching_store
from bot.features.coaching.puzzle_rules import Puzzle
from bot.render.themes import ThemeName


def recorded(game):
    return Recording(game.seed, game.start, game.recent, game.rules)


def reviewed(game):
    return review([each.board for each in recorded(game).positions()], game.recent)


async def graded(coach, actor, game_id):
    return await coach.reviews.grade(actor, await coach.reviews.open(actor, game_id))


async def reviewable(coach, actor):
    return [past for past in await coach.past_games.listed(actor) if past.may_review]


async def leave_coaching_traces(database, saved):
    """`saved` is one of the player's games, as it is in the database now."""
    player_id, game = saved.slot.player_id, saved.game
    worths = {Direction.LEFT: 3000.0, Direction.UP: 9000.0}
    puzzle = Puzzle(game.board, 0, 0, Direction.LEFT, worths, is_fair=True)
    preview = preview_store.Preview(saved.id, player_id, saved.id, ThemeName.CLASSIC, game.recent)
    await database.commit(
        *coaching_store.note_accuracy(saved, 75),
        coaching_store.add_puzzle(player_id, saved.id, puzzle),
    )
    await database.commit(*preview_store.add(preview))
