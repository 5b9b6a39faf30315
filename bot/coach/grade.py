"""One move, weighed against the others that could have been made."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.coach.reasons import Proof, prove
from bot.coach.risk import risk_percent
from bot.coach.search import hint_depth, weigh_moves
from bot.engine.board import Board, Direction

# With fewer points than this left to win, the network cannot tell one move from another.
HOPELESS = 2000
# A smaller share than this is within the network's own noise.
NOTICEABLE = 0.01
# A move that gives up this share is a mistake worth stopping at.
_MISTAKE = 0.03


class Move(NamedTuple):
    # How many moves came before it.
    number: int
    board: Board
    played: Direction
    # Whether to weigh it as a hint is weighed, which takes ten times as long.
    closely: bool = False


@dataclass(frozen=True, slots=True)
class Grade:
    index: int
    board: Board
    played: Direction
    better: Direction
    # After each legal move: the points still to come, and the percent risk of losing soon.
    worths: dict[Direction, float]
    risks: dict[Direction, int]
    # Whether it was weighed as a hint is. No move is blamed until it has been.
    is_close: bool
    # Why the move played was worse, if it clearly was and the boards show why.
    proof: Proof | None

    @property
    def best_worth(self) -> float:
        return self.worths[self.better]

    @property
    def counts(self) -> bool:
        return self.best_worth >= HOPELESS

    @property
    def stake(self) -> float:
        return self.best_worth - min(self.worths.values()) if self.counts else 0.0

    @property
    def cost(self) -> float:
        return self.best_worth - self.worths[self.played] if self.counts else 0.0

    @property
    def share_lost(self) -> float:
        return self.cost / self.best_worth if self.counts else 0.0

    @property
    def is_slip(self) -> bool:
        return self.share_lost >= NOTICEABLE

    @property
    def is_mistake(self) -> bool:
        return self.share_lost >= _MISTAKE


def grade(move: Move) -> Grade:
    index, board, played, closely = move
    depth = hint_depth(board) if closely else 2
    worths = weigh_moves(board, depth)
    risks = {way: risk_percent(board, way) for way in worths}
    better = max(worths, key=worths.__getitem__)
    is_worse = worths[played] <= (1 - NOTICEABLE) * worths[better]
    if worths[better] < HOPELESS:
        # Staying alive is all that is left to play for.
        better = min(worths, key=lambda way: (risks[way], way is not played))
        is_worse = better is not played
    proof = prove(board, played, better) if is_worse else None
    return Grade(index, board, played, better, worths, risks, depth == hint_depth(board), proof)


def grade_all(moves: list[Move]) -> list[Grade]:
    return list(map(grade, moves))
