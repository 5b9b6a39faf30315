"""Moves as people type them."""

import unicodedata

from bot.engine.board import Direction

MOST_TYPED = 50

_KEYS = {
    key: direction
    for direction, keys in {
        Direction.LEFT: "a←⬅⇦⇐◀◄",
        Direction.UP: "w↑⬆⇧⇑▲",
        Direction.DOWN: "s↓⬇⇩⇓▼",
        Direction.RIGHT: "d→➡⮕⇨⇒▶►",
    }.items()
    for key in keys
}
# Phones put one of these after an arrow, to say whether it is an emoji.
_SELECTORS = "\ufe0e\ufe0f"


class NotAMove(ValueError):
    def __init__(self, character: str) -> None:
        super().__init__(character)
        self.character = character


def read_moves(typed: str) -> list[Direction]:
    """Read WASD and arrows, in any case and with any spaces.

    >>> "".join(read_moves("W a ↓ ➡️"))
    'ULDR'
    """
    moves = []
    for character in typed:
        if character.isspace() or character in _SELECTORS:
            continue
        # Japanese and Chinese keyboards type full-width letters.
        direction = _KEYS.get(unicodedata.normalize("NFKC", character).lower())
        if direction is None:
            raise NotAMove(character)
        moves.append(direction)
    return moves
