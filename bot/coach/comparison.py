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
    # How many moves both made. The rest is about those alone.
    shared: int
    # Where the leader gained most, and the move from which they were ahead. None if level.
    swing: Swing | None
    decided_at: int | None


def _padded(points: Sequence[int], length: int) -> list[int]:
    return [*points, *[points[-1]] * (length - len(points))]


def compare(mine: Sequence[int], theirs: Sequence[int]) -> Comparison:
    length, longest = sorted((len(mine), len(theirs)))
    mine, theirs = _padded(mine, longest), _padded(theirs, longest)
    shared = length - 1
    if mine[shared] == theirs[shared]:
        return Comparison(mine, theirs, shared, None, None)
    leader, other = (mine, theirs) if mine[shared] > theirs[shared] else (theirs, mine)
    leads = [leader[move] - other[move] for move in range(length)]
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
    return Comparison(mine, theirs, shared, swing, decided_at)
