"""A board as text."""

from functools import cache
from string import ascii_uppercase

from bot.engine.board import CLASSIC_SIZE, Board, tile_of
from bot.i18n.text import say
from bot.render.tiles import short_label

# So many characters of a code block show on a phone that is 360 pixels wide.
PHONE_COLUMNS = 23
# By a cell's width. Each line is short enough not to wrap on that phone.
_LEGENDS = {
    2: ["1h = 128, 2h = 256, 5h = 512", "1k = 1024, A = 16k, B = 32k…"],
    3: ["1k = 1024, A = 128k, B = 256k…"],
    5: ["128k = 131072"],
}
# Discord trims a line that is really empty.
_BLANK = "\N{ZERO WIDTH SPACE}"


def _rows(board: Board, line_starts: range) -> list[str]:
    # Translators: a cell with no tile. Five letters at most, or a phone wraps the row.
    empty = say("empty")
    sentences = []
    for number, row in enumerate(board.rows, start=1):
        tiles = [str(tile or empty) for tile in row]
        for column in line_starts:
            tiles[column] = f"\n{tiles[column]}"
        # Translators: "Row 1: 2, empty, 16, 4." Keep {tiles} last, and what is before it short.
        sentences.append(say("Row {number}: {tiles}.", number=number, tiles=", ".join(tiles)))
    return sentences


def row_sentences(board: Board) -> list[str]:
    return _rows(board, range(0))


def row_lines(board: Board) -> str:
    """The rows' sentences, broken before a phone would wrap them, so their height never changes."""
    size = board.size
    # Only a larger board can hold four tiles that are too long for one line.
    per_line = 4 if size == CLASSIC_SIZE else 3
    return "\n".join(_rows(board, range(size % per_line, size, per_line)))


def describe(board: Board, score: int, points: int | None = None) -> str:
    """The whole position in words, for alt text. Only some rules have `points`."""
    sentences = [say("Score {score}.", score=score), *row_sentences(board)]
    if points is not None:
        sentences.append(say("Points {points}.", points=points))
    return " ".join(sentences)


def _cell_width(size: int) -> int:
    return min((PHONE_COLUMNS + 1) // size - 1, 6)


@cache
def _labels(width: int) -> list[str]:
    """By rank: the tile's digits, or its short form, or else a letter."""
    letters = (letter * times for times in (1, 2) for letter in ascii_uppercase)
    labels = ["·"]
    # Up to the largest tile that the largest board can hold.
    for rank in range(1, 66):
        digits = str(tile_of(rank))
        short = f"{digits[0]}h" if len(digits) == 3 else short_label(rank)
        # Letters never give way to a short form again, so that they stay in order.
        forms = [] if labels[-1].isalpha() else [digits, short]
        labels.append(next((form for form in forms if len(form) <= width), None) or next(letters))
    return labels


def grid(board: Board) -> str:
    """The board in columns, for a fixed-width font."""
    size = board.size
    width = _cell_width(size)
    cells = [_labels(width)[rank].rjust(width) for rank in board.ranks]
    return "\n".join(" ".join(cells[row : row + size]) for row in range(0, len(cells), size))


def legend(board: Board) -> list[str]:
    """Lines that explain the grid's short forms. Until there is one, blanks keep their place."""
    width = _cell_width(board.size)
    lines = _LEGENDS.get(width, [])
    return [line if len(str(board.largest_tile)) > width else _BLANK for line in lines]
