"""What a game's grades add up to: its accuracy, where it was lost, and the moves to show."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import prod

from bot.coach.grade import Grade, Move, grade_all
from bot.coach.reasons import Fault
from bot.engine.board import Board, Direction

MISTAKES_SHOWN = 3

# Of two mistakes whose costs are within this factor, the one with a reason is shown.
_LIKE_COST = 2
# A position is safe if some move's risk of losing soon is at most this many percent.
_SAFE = 5
# The last moves have little left to cost, but may be where the game was lost.
_ENDING = 40
# Moves in a batch, which takes about a tenth of a second: quick looks, and close ones.
_QUICK_BATCH, _CLOSE_BATCH = 100, 10
# One bad stretch is what ends a game, so the costliest run of this many moves is half the mark.
_STRETCH = 20
# A stretch is named only if its moves gave up this share of the points to come.
_BAD_STRETCH = 0.1
# In an opening almost any move will do, and an accuracy would measure only the network's noise.
_OPENING = 100


@dataclass(frozen=True, slots=True)
class Stretch:
    """A run of moves that cost much, by the indexes of its first and last mistakes."""

    first: int
    last: int
    # No one move lost the game, and after these it was never worth half as much again.
    lost_the_game: bool


@dataclass(frozen=True, slots=True)
class Review:
    grades: list[Grade]
    # A percentage, half for the whole game and half for its costliest stretch. None if no move
    # had anything at stake.
    accuracy: float | None
    # Before each move and after the last: the points to come, as a share of the game's most.
    outlook: list[float]
    # The costliest first.
    mistakes: list[Grade]
    # The move that threw away the last safe position. It is one of the mistakes.
    fatal: Grade | None
    stretch: Stretch | None
    is_too_short: bool


def _cost(grades: Sequence[Grade]) -> float:
    return sum(grade.cost for grade in grades)


def _kept(grades: Sequence[Grade]) -> float:
    return 100 * (1 - _cost(grades) / sum(grade.stake for grade in grades))


def _slips(grades: Sequence[Grade]) -> list[Grade]:
    return [grade for grade in grades if grade.is_slip]


def _stretch_mark(run: Sequence[Grade]) -> float:
    """From 100 if the position came through whole, down to the 50 of random play.

    Not the share kept of the stakes: good moves with much at stake would hide the ruinous few.
    """
    return 50 + 50 * prod(1 - slip.share_lost for slip in _slips(run))


def _runs(counted: list[Grade]) -> list[list[Grade]]:
    """Every stretch of a game, the costliest first."""
    spent = [0.0, *accumulate(grade.cost for grade in counted)]
    length = min(_STRETCH, len(counted))
    starts = sorted(range(len(spent) - length), key=lambda n: spent[n] - spent[n + length])
    return [counted[start : start + length] for start in starts]


def _stretch(runs: list[list[Grade]], worths: list[float], is_lost: bool) -> Stretch | None:
    """Where the game was lost, or failing that its costliest stretch."""
    best_from = list(accumulate(reversed(worths), max))[::-1]
    costliest = None
    for run in runs:
        slips = _slips(run)
        if slips and _cost(slips) >= _BAD_STRETCH * slips[0].best_worth:
            first, last = slips[0].index, slips[-1].index
            if is_lost and best_from[last + 1] < worths[first] / 2:
                return Stretch(first, last, lost_the_game=True)
            costliest = costliest or Stretch(first, last, lost_the_game=False)
    return costliest


def _fatal(grades: Sequence[Grade]) -> Grade | None:
    safe = next((grade for grade in reversed(grades) if min(grade.risks.values()) <= _SAFE), None)
    if safe and safe.risks[safe.played] > _SAFE and safe.proof:
        return safe if safe.proof.fault is Fault.DANGER else None
    return None


def _by_lesson(slips: Sequence[Grade]) -> list[Grade]:
    return sorted(slips, key=lambda slip: -slip.cost * (_LIKE_COST if slip.proof else 1))


def _mistakes(grades: Sequence[Grade], fatal: Grade | None, stretch: Stretch | None) -> list[Grade]:
    shown = [fatal] if fatal else []
    if stretch and stretch.lost_the_game:
        shown = _by_lesson(_slips(grades[stretch.first : stretch.last + 1]))[:1]
    others = [slip for slip in _by_lesson(_slips(grades))[:MISTAKES_SHOWN] if slip not in shown]
    return sorted([*shown, *others][:MISTAKES_SHOWN], key=lambda mistake: -mistake.cost)


def _summary(grades: list[Grade], is_lost: bool) -> Review:
    counted = [grade for grade in grades if grade.stake]
    runs = _runs(counted)
    worths = [grade.best_worth for grade in grades]
    worths.append(0.0 if is_lost else grades[-1].worths[grades[-1].played])
    most = max(1.0, *worths)
    fatal = _fatal(grades) if is_lost else None
    stretch = _stretch(runs, worths, is_lost and not fatal)
    return Review(
        grades,
        accuracy=(_kept(counted) + _stretch_mark(runs[0])) / 2 if counted else None,
        outlook=[worth / most for worth in worths],
        mistakes=_mistakes(grades, fatal, stretch),
        fatal=fatal,
        stretch=stretch,
        is_too_short=len(counted) < (_STRETCH if is_lost else _OPENING),
    )


class Reviewer:
    """Asks for a game's grades in short batches, so that other work can come between them."""

    def __init__(self, boards: Sequence[Board], moves: str) -> None:
        """`boards` are those before each move, and the last."""
        self._moves = [Move(n, boards[n], Direction(letter)) for n, letter in enumerate(moves)]
        self._is_lost = boards[-1].is_stuck
        self._grades: dict[int, Grade] = {}
        self._doubted: list[Grade] | None = None
        self.result: Review | None = None

    @property
    def progress(self) -> float:
        """The quick looks are the first half, and the close ones the second."""
        if self._doubted is None:
            return len(self._grades) / len(self._moves) / 2
        return 0.99 - 0.49 * len(self._unsure(self._doubted)) / max(len(self._doubted), 1)

    def next_batch(self) -> list[Move]:
        """Empty once there is a result."""
        if batch := self._moves[len(self._grades) :][:_QUICK_BATCH]:
            return batch
        grades = list(self._grades.values())
        if self._doubted is None:
            self._doubted = [grade for grade in grades[:-_ENDING] if grade.is_mistake]
            self._doubted += _slips(grades[-_ENDING:])
        if self.result or (batch := self._unsure(self._doubted)):
            return batch[:_CLOSE_BATCH]
        # A close look may clear a move that would be shown, and so bring up another.
        review = _summary(grades, self._is_lost)
        if not (batch := self._unsure(review.mistakes)):
            self.result = review
        return batch

    def add(self, grades: Sequence[Grade]) -> None:
        self._grades |= {grade.index: grade for grade in grades}

    def _unsure(self, grades: Sequence[Grade]) -> list[Move]:
        indexes = (each.index for each in grades if not self._grades[each.index].is_close)
        return [self._moves[index]._replace(closely=True) for index in indexes]


def review(boards: Sequence[Board], moves: str) -> Review:
    reviewer = Reviewer(boards, moves)
    while batch := reviewer.next_batch():
        reviewer.add(grade_all(batch))
    assert reviewer.result
    return reviewer.result
