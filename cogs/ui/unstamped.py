"""The texts by which a message from version 1.0 shows its position, since it has no stamp.

They are a stored format: always English, and never to follow today's boards.
"""

from bot.engine.board import Board, tile_of
from bot.render.tiles import short_label

__all__ = ["unstamped_texts"]


def unstamped_texts(board: Board, score: int) -> list[str]:
    """The alt text, the screen-reader board and the text board."""
    rows = [
        f"Row {number}: {', '.join([str(tile or 'empty') for tile in row])}."
        for number, row in enumerate(board.rows, start=1)
    ]
    size = board.size
    width = min(32 // size - 1, 6)
    labels = [str(tile_of(rank) or "·") for rank in board.ranks]
    cells = [
        (label if len(label) <= width else short_label(rank)).rjust(width)
        for label, rank in zip(labels, board.ranks, strict=True)
    ]
    lines = [" ".join(cells[row : row + size]) for row in range(0, len(cells), size)]
    return [
        " ".join([f"Score {score:,}.", *rows]),
        "\n".join(rows),
        "\n".join(["```", *lines, "```"]),
    ]
