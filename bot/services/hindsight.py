"""Which of a player's games may be looked back on, and how."""

from bot.engine.board import CLASSIC_SIZE, SIZES
from bot.errors import Refusal
from bot.records import SavedGame, Visit
from bot.store import shelf
from bot.store.database import Database
from bot.store.shelf import PastGame
from bot.words.refusals.coach import CoachReason

_RECENT = 100


def has_ended(saved: SavedGame, now: int) -> bool:
    return not saved.live or saved.game.is_over or saved.is_closed(now)


def is_open(saved: SavedGame, now: int) -> bool:
    """Whether its mode still keeps it from being studied."""
    return not saved.may_reveal(saved.seat.mode.terms.replay, now)


def may_review(saved: SavedGame, now: int) -> bool:
    return has_ended(saved, now) and not is_open(saved, now)


def is_endless(saved: SavedGame) -> bool:
    """The network values the ordinary score with no end in sight, and can judge nothing else."""
    return saved.game.move_limit is None and not saved.game.rules.has_points


async def recent(database: Database, player_id: int, *, any_size: bool = False) -> list[PastGame]:
    sizes = SIZES if any_size else range(CLASSIC_SIZE, CLASSIC_SIZE + 1)
    return await shelf.latest(database, player_id, sizes, _RECENT)


async def own_game(database: Database, visit: Visit, game_id: int) -> PastGame:
    """The way to any game that a player asks to study."""
    past = await shelf.one(database, visit.player_id, game_id)
    if past is None:
        raise Refusal(CoachReason.NOT_YOURS)
    if is_open(past.saved, visit.time):
        raise Refusal(CoachReason.STILL_OPEN)
    if not past.saved.game.moves:
        raise Refusal(CoachReason.NO_MOVES)
    return past
