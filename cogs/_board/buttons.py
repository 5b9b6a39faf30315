"""The buttons that a game of any mode can have."""

from bot.engine.board import Direction
from bot.game.models import Seat
from bot.game.modes import Mode
from cogs._kit.custom_ids import Action, Kind


class Arrow(Action, verb="move", kind=Kind.GESTURE):
    seat: Seat
    direction: Direction


class Undo(Action, verb="undo", kind=Kind.GESTURE):
    seat: Seat


class Hint(Action, verb="hint", kind=Kind.GESTURE):
    seat: Seat


class HintAnyway(Action, verb="hint-anyway", kind=Kind.GESTURE):
    seat: Seat


class TypeMoves(Action, verb="type", kind=Kind.OPENING):
    seat: Seat


class TypedMoves(Action, verb="typed", kind=Kind.GESTURE, is_box=True):
    seat: Seat


class NewGame(Action, verb="new", kind=Kind.GESTURE):
    seat: Seat


class PickSize(Action, verb="size", kind=Kind.GESTURE):
    seat: Seat


class Spacer(Action, verb="spacer"):
    pass


class KeepPlaying(Action, verb="keep", kind=Kind.GESTURE):
    seat: Seat


class StartOver(Action, verb="restart", kind=Kind.GESTURE):
    seat: Seat
    size: int


class ReviewGame(Action, verb="review"):
    game_id: int


class ReplayGame(Action, verb="replay"):
    game_id: int


class ReviewChallenge(Action, verb="compare"):
    """For a public card: whoever presses it gets the review of their own game at this scope."""

    mode: Mode
    scope: int
