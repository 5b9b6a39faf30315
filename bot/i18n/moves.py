"""Moves in words, for those who cannot see the tiles slide."""

from collections.abc import Sequence

from bot.common.marks import N_
from bot.engine.board import Board, Direction, tile_of
from bot.i18n.text import listed, say, say_count

_NAMES = {
    # Translators: a direction, as a button's label and at the start of "Left: made 16."
    Direction.LEFT: N_("Left"),
    Direction.UP: N_("Up"),
    Direction.DOWN: N_("Down"),
    Direction.RIGHT: N_("Right"),
}
_OTHER_WORDS = {
    # Translators: any other words that people type for a direction, with spaces between them.
    Direction.LEFT: N_("left"),
    Direction.UP: N_("up"),
    Direction.DOWN: N_("down"),
    Direction.RIGHT: N_("right"),
}
_HINTS = {
    Direction.LEFT: N_("Hint: left"),
    Direction.UP: N_("Hint: up"),
    Direction.DOWN: N_("Hint: down"),
    Direction.RIGHT: N_("Hint: right"),
}
# More would wrap on a phone, and shift the arrows.
_MOST_LISTED = 3
_MOST_DIGITS = 8


def direction_name(direction: Direction) -> str:
    return say(_NAMES[direction])


def direction_words() -> dict[str, Direction]:
    """What a player may type for each direction."""
    return {
        word: direction
        for direction in Direction
        for word in (direction_name(direction), *say(_OTHER_WORDS[direction]).split())
    }


def hint_sentence(direction: Direction) -> str:
    return say(_HINTS[direction])


def slide_sentence(direction: Direction, made: Sequence[int]) -> str:
    """
    >>> slide_sentence(Direction.LEFT, [8, 16])
    'Left: made 16 and 8.'
    >>> slide_sentence(Direction.UP, [4, 4, 64, 8])
    'Up: 4 merges, up to 64.'
    """
    name = direction_name(direction)
    tiles = [str(tile) for tile in sorted(made, reverse=True)]
    if not tiles:
        return say("{direction}: nothing merged.", direction=name)
    if len(tiles) <= _MOST_LISTED and sum(map(len, tiles)) <= _MOST_DIGITS:
        return say("{direction}: made {tiles}.", direction=name, tiles=listed(tiles))
    return say_count(
        "{direction}: {count} merge, up to {tile}.",
        "{direction}: {count} merges, up to {tile}.",
        len(tiles),
        direction=name,
        tile=tiles[0],
    )


def new_tile_sentence(board: Board, cell: int) -> str:
    row, column = divmod(cell, board.size)
    tile = str(tile_of(board.ranks[cell]))
    return say(
        "New {tile} in row {row}, column {column}.", tile=tile, row=row + 1, column=column + 1
    )
