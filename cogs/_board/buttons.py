"""The buttons that a game of any mode can have."""

from bot.engine.board import Direction
from bot.game.models import GameSlot
from bot.game.modes import Mode
from bot.i18n.text import say
from cogs._kit.components import Component, button
from cogs._kit.custom_ids import ClickKind, CustomId


class Arrow(CustomId, verb="move", kind=ClickKind.MOVE):
    slot: GameSlot
    direction: Direction


class Undo(CustomId, verb="undo", kind=ClickKind.MOVE):
    slot: GameSlot


class Hint(CustomId, verb="hint", kind=ClickKind.MOVE):
    slot: GameSlot


class HintAnyway(CustomId, verb="hint-anyway", kind=ClickKind.MOVE):
    slot: GameSlot


class TypeMoves(CustomId, verb="type", kind=ClickKind.OPENING):
    slot: GameSlot


class TypedMoves(CustomId, verb="typed", kind=ClickKind.MOVE, is_modal=True):
    slot: GameSlot


class NewGame(CustomId, verb="new", kind=ClickKind.MOVE):
    slot: GameSlot


class PickSize(CustomId, verb="size", kind=ClickKind.MOVE):
    slot: GameSlot


class Spacer(CustomId, verb="spacer"):
    pass


class KeepPlaying(CustomId, verb="keep", kind=ClickKind.MOVE):
    slot: GameSlot


class StartOver(CustomId, verb="restart", kind=ClickKind.MOVE):
    slot: GameSlot
    size: int


class ReviewGame(CustomId, verb="review"):
    game_id: int


class ReplayGame(CustomId, verb="replay"):
    game_id: int


class ReviewChallenge(CustomId, verb="compare"):
    """For a public card: whoever presses it gets the review of their own game at this scope."""

    mode: Mode
    scope: int


class AskForLink(CustomId, verb="web"):
    slot: GameSlot


class AskForAnalysis(CustomId, verb="analysis"):
    game_id: int


class WatchGame(CustomId, verb="watch"):
    game_id: int


class WatchRace(CustomId, verb="watch-race"):
    race_id: int


def web_button(slot: GameSlot) -> Component:
    # Translators: a button that opens the game in a browser, to play by keys or by swiping.
    return button(say("Keys & swipe"), AskForLink(slot))


def watch_button(action: WatchGame | WatchRace) -> Component:
    # Translators: a button, to see someone's game or a race live.
    return button(say("Watch"), action)
