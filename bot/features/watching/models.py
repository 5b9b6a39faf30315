"""What anyone may see of a game. It has no seed."""

from typing import NamedTuple

from bot.engine.board import Board
from bot.game.models import GameSlot

# A kind of announcement.
WIN = "win"


class PublicGame(NamedTuple):
    id: int
    slot: GameSlot
    # As on its board in chat.
    name: str
    board: Board
    score: int
    moves: int
    undos: int
    hints: int
    has_ended: bool
    # Whether its board in chat is public, and its player allows watchers.
    is_open: bool


class Subject(NamedTuple):
    """A game or a race."""

    is_race: bool
    id: int
