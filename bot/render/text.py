"""A board as text."""

from bot.engine.board import Board, tile_of

# A code block on a phone wraps after about this many characters.
PHONE_COLUMNS = 32


def short_label(rank: int) -> str:
    """A tile in four characters at most: 512, 1k, 128k, 1M."""
    thousands, rest = divmod(rank, 10)
    return f"{1 << rest}{' kMGTPE'[thousands]}".strip()


def row_sentences(board: Board) -> list[str]:
    return [
        f"Row {number}: {', '.join([str(tile or 'empty') for tile in row])}."
        for number, row in enumerate(board.rows, start=1)
    ]


def describe(board: Board, score: int) -> str:
    """The whole position in words, for alt text."""
    return " ".join([f"Score {score:,}.", *row_sentences(board)])


def grid(board: Board) -> str:
    """The board in columns, for a fixed-width font."""
    size = board.size
    width = min(PHONE_COLUMNS // size - 1, 6)
    labels = [str(tile_of(rank) or "·") for rank in board.ranks]
    cells = [
        (label if len(label) <= width else short_label(rank)).rjust(width)
        for label, rank in zip(labels, board.ranks, strict=True)
    ]
    return "\n".join(" ".join(cells[row : row + size]) for row in range(0, len(cells), size))
