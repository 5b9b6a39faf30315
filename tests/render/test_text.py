import re

import pytest
from babel.messages import Catalog

from bot.engine.board import SIZES, Board
from bot.i18n.language import Language, use_language
from bot.render.text import describe, grid, legend, row_lines, row_sentences
from tests.rig.arrange import board

SMALL = board("0 2 2048 131072/0 0 0 0/0 0 0 0/4 0 0 0")
LARGE = Board(bytes(cell % 18 for cell in range(64)))
# As version 1.0 wrote them.
SMALL_ALT = (
    "Score 12,345. Row 1: empty, 2, 2048, 131072. Row 2: empty, empty, empty, empty. "
    "Row 3: empty, empty, empty, empty. Row 4: 4, empty, empty, empty."
)
SMALL_WORDS = """Row 1: empty, 2, 2048, 131072.
Row 2: empty, empty, empty, empty.
Row 3: empty, empty, empty, empty.
Row 4: 4, empty, empty, empty."""
SMALL_GRID = """```
     ·      2   2048 131072
     ·      ·      ·      ·
     ·      ·      ·      ·
     4      ·      ·      ·
```"""
LARGE_GRID = """```
  ·   2   4   8  16  32  64 128
256 512  1k  2k  4k  8k 16k 32k
64k 128k   ·   2   4   8  16  32
 64 128 256 512  1k  2k  4k  8k
16k 32k 64k 128k   ·   2   4   8
 16  32  64 128 256 512  1k  2k
 4k  8k 16k 32k 64k 128k   ·   2
  4   8  16  32  64 128 256 512
```"""


def german():
    catalogue = Catalog("de", fuzzy=False)
    catalogue.add("empty", "leer")
    catalogue.add("Row {number}: {tiles}.", "Reihe {number}: {tiles}.")
    catalogue.add("Score {score}.", "Punkte: {score}.")
    return Language.of_catalogue(catalogue)


def ranks_on(size):
    return range(size * size + 2)


def alone(rank, size):
    return Board.empty(size).with_tile(0, rank)


def test_alt_text_keeps_its_english_form_and_is_translated():
    assert describe(SMALL, 12_345) == SMALL_ALT
    assert describe(SMALL, 12_345, 0) == f"{SMALL_ALT} Points 0."
    with use_language(german()):
        assert describe(SMALL, 12_345).startswith("Punkte: 12.345. Reihe 1: leer, 2, 2048, 131072.")


@pytest.mark.parametrize("size", SIZES)
def test_every_tile_has_its_own_label_and_keeps_the_columns_in_line(size):
    grids = [grid(alone(rank, size)) for rank in ranks_on(size)]
    assert len(set(grids)) == len(grids)
    (width,) = {len(line) for text in grids for line in text.splitlines()}
    assert width <= 23


@pytest.mark.parametrize("size", SIZES)
def test_the_legend_is_true_and_comes_with_the_first_short_form(size):
    tiles = {grid(alone(rank, size)).split()[0]: 2**rank for rank in ranks_on(size)[1:]}
    for label, tile in tiles.items():
        lines = legend(alone(tile.bit_length() - 1, size))
        assert len(lines) == len(legend(Board.empty(size)))
        explained = dict(re.findall(r"(\w+) = (\w+)", " ".join(lines)))
        assert bool(explained) != label.isdigit()
        for short, meaning in explained.items():
            assert tiles[short] == int(meaning.rstrip("k")) * (1024 if "k" in meaning else 1)
    letters = [label for label in tiles if label.isalpha()]
    assert letters == sorted(letters, key=lambda label: (len(label), label))


@pytest.mark.parametrize("size", SIZES)
def test_the_screen_reader_board_says_every_row_whole(size):
    full = Board(bytes(cell % 18 for cell in range(size * size)))
    assert row_lines(full).split() == " ".join(row_sentences(full)).split()
