"""Two games of one challenge, move by move. This needs no opinion: both had the same deal."""

from collections.abc import Sequence
from dataclasses import dataclass

_SWING_MOVES = 10


@dataclass(frozen=True, slots=True)
class Swing:
    """Moves `first` to `last`, counted from 1, and the points that each side made in them."""

    first: int
    last: int
    mine: int
    theirs: int


@dataclass(frozen=True, slots=True)
class Comparison:
    # The points at the start and after each move. A game that ended sooner stays at its last.
    mine: list[int]
    theirs: list[int]
    # Where the winner gained most. None in a tie.
    swing: Swing | None
    # The move from which the winner was always ahead.
    decided_at: int | None


def _padded(points: Sequence[int], length: int) -> list[int]:
    return [*points, *[points[-1]] * (length - len(points))]


def compare(mine: Sequence[int], theirs: Sequence[int]) -> Comparison:
    length = max(len(mine), len(theirs))
    mine, theirs = _padded(mine, length), _padded(theirs, length)
    if mine[-1] == theirs[-1]:
        return Comparison(mine, theirs, None, None)
    winner, loser = (mine, theirs) if mine[-1] > theirs[-1] else (theirs, mine)
    leads = [ahead - behind for ahead, behind in zip(winner, loser, strict=True)]
    decided_at = 1 + max(move for move, lead in enumerate(leads) if lead <= 0)
    # A lead that was given back again is not where the gap opened. Of equals, the shortest wins.
    start, end = max(
        (
            (start, end)
            for end in range(decided_at, length)
            for start in range(max(end - _SWING_MOVES, 0), end)
        ),
        key=lambda span: (min(leads[span[1] :]) - leads[span[0]], span[0] - span[1]),
    )
    swing = Swing(start + 1, end, mine[end] - mine[start], theirs[end] - theirs[start])
    return Comparison(mine, theirs, swing, decided_at)
