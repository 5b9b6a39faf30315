"""A past game laid out move by move, with a rival's beside it. None of it holds a seed."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from bot.coach.comparison import Comparison, compare
from bot.engine.board import Board
from bot.engine.game import Game, Recording
from bot.features.coaching.past_games import PastGame


class Ending(Enum):
    COMPLETE = auto()
    STUCK = auto()
    UNFINISHED = auto()


@dataclass(frozen=True, slots=True)
class Playthrough:
    moves: str
    # At the start and after each move.
    boards: list[Board]
    tallies: list[int]
    # The cell of each move's new tile.
    new_tiles: list[int]
    ending: Ending

    @classmethod
    def of(cls, recording: Recording, last: Game) -> Self:
        games = list(recording.positions())
        ending = Ending.STUCK if last.is_over else Ending.UNFINISHED
        return cls(
            recording.moves,
            [game.board for game in games],
            [game.tally for game in games],
            [game.new_tile or 0 for game in games[1:]],
            Ending.COMPLETE if last.is_complete else ending,
        )


@dataclass(frozen=True, slots=True)
class RivalGame:
    # 0 if they never opened their board.
    id: int
    name: str
    # In the server's ranking, if that is why they were chosen.
    place: int | None
    played: Playthrough


@dataclass(frozen=True, slots=True)
class Analysis:
    game: PastGame
    played: Playthrough
    # Whether the coach can judge its moves.
    is_graded: bool
    rival: RivalGame | None

    @property
    def comparison(self) -> Comparison | None:
        return compare(self.played.tallies, self.rival.played.tallies) if self.rival else None
