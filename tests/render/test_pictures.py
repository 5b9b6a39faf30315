import itertools
import math
import random
import zlib
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageFont

from bot.engine.board import SIZES, Board
from bot.render.lettering import FONT, lettering
from bot.render.picture import PICTURE_SIDE, draw_board, layout
from bot.render.themes import THEMES, ThemeName, contrast
from bot.render.tiles import EDGE_SHADES, RUN, palette, tile

RANKS = range(1, 18)
CLASSIC = THEMES["classic"]
OUTCOMES = [{"won": True}, {"over": True}, {"won": True, "over": True}]


def drawn(board, theme=CLASSIC, new_tile=None, **outcome):
    return Image.open(BytesIO(draw_board(board, theme, new_tile, **outcome))).convert("RGB")


def drawn_tile(rank, theme=CLASSIC, size=4, **outcome):
    side, ((x, y), *_) = layout(size, PICTURE_SIDE)
    picture = drawn(Board.empty(size).with_tile(0, rank), theme, **outcome)
    return picture.crop((x, y, x + side, y + side))


def fill_of(tile):
    return tile.getpixel((tile.width // 2, 4))


def lab(colour):
    red, green, blue = ((channel / 255) ** 2.2 for channel in colour)
    x, y, z = (
        math.cbrt(a * red + b * green + c * blue)
        for a, b, c in ((0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873))
    )
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("size", SIZES)
def test_every_number_fits_and_is_legible_at_250_pixels(size):
    for rank in RANKS:
        tile = drawn_tile(rank, size=size)
        band = tile.crop((0, tile.height // 5, tile.width, tile.height * 4 // 5))
        ink = ImageChops.difference(band, Image.new("RGB", band.size, fill_of(tile)))
        left, top, right, bottom = ink.getbbox()
        assert left >= 3 and right <= tile.width - 3
        assert (bottom - top) * 250 / PICTURE_SIDE >= (8 if size <= 4 else 6)


@pytest.mark.parametrize("theme", THEMES)
def test_no_two_tiles_look_alike(theme):
    colours = {rank: lab(fill_of(drawn_tile(rank, THEMES[theme]))) for rank in (0, *RANKS)}
    pairs = itertools.combinations(colours, 2)
    assert [(a, b) for a, b in pairs if math.dist(colours[a], colours[b]) < 15] == []


def test_the_default_theme_runs_from_cream_through_red_to_gold():
    colours = {2**rank: lab(fill_of(drawn_tile(rank))) for rank in range(1, 12)}
    hue = {tile: math.degrees(math.atan2(b, a)) for tile, (_, a, b) in colours.items()}
    assert colours[2][0] > 90 and hue[4] > hue[8] > hue[16] > 45 > max(hue[32], hue[64])
    golds = (128, 256, 512, 1024, 2048)
    assert all(70 < hue[tile] < 105 for tile in golds)
    for run in ((2, 4, 8, 16, 32, 64), golds):
        assert all(colours[a][0] > colours[b][0] + 3 for a, b in itertools.pairwise(run))


@pytest.mark.parametrize("outcome", [{}, *OUTCOMES], ids=str)
@pytest.mark.parametrize("theme", ThemeName)
def test_numbers_stand_out_from_their_tiles(theme, outcome):
    assert contrast((0x76,) * 3, (255,) * 3) == pytest.approx(4.54, abs=0.01)
    for rank in RANKS:
        tile = drawn_tile(rank, THEMES[theme], **outcome)
        middle = tile.crop((10, 30, tile.width - 10, tile.height - 30))
        (_, fill), (_, ink) = sorted(middle.getcolors(), reverse=True)[:2]
        assert contrast(fill, ink) >= (4.5 if theme is ThemeName.CONTRAST else 3)


@pytest.mark.parametrize("size", SIZES)
def test_no_badge_touches_a_number_or_the_new_tiles_dot(size):
    def indexes(rank, **outcome):
        png = draw_board(Board(bytes([rank] * size**2)), CLASSIC, size + 1, **outcome)
        return Image.frombytes("L", (PICTURE_SIDE,) * 2, Image.open(BytesIO(png)).tobytes())

    for rank in (1, 4, 7, 11, 17):
        plain = indexes(rank)
        ink = plain.point(lambda index: 255 * (index % RUN > EDGE_SHADES))
        assert ink.getbbox()
        for outcome in OUTCOMES:
            badges = ImageChops.difference(plain, indexes(rank, **outcome))
            assert badges.getbbox() and not ImageChops.darker(badges, ink).getbbox()


@pytest.mark.parametrize("theme", THEMES)
def test_play_a_win_and_the_end_differ_even_without_colour(theme):
    board = Board(bytes(range(1, 17)))
    greys = [drawn(board, THEMES[theme], **outcome).convert("L") for outcome in ({}, *OUTCOMES)]
    for one, other in itertools.combinations(greys, 2):
        assert sum(ImageChops.difference(one, other).histogram()[64:]) > 500


def test_the_font_is_bold_and_has_all_of_ascii():
    assert ImageFont.truetype(BytesIO(FONT.read_bytes())).getname() == ("Clear Sans", "Bold")
    shapes = [lettering(character, 30) for character in (*map(chr, range(32, 127)), "字")]
    assert len({shape.tobytes() for shape in shapes}) == len(shapes)


def test_only_the_new_tile_is_marked():
    board = Board(bytes([1] * 16))
    side, corners = layout(4, PICTURE_SIDE)
    left, top, right, bottom = ImageChops.difference(
        drawn(board), drawn(board, new_tile=6)
    ).getbbox()
    x, y = corners[6]
    assert x < left < right < x + side and y < top < bottom < y + side


def test_the_largest_tiles_of_the_largest_board_can_be_shown():
    board = Board(bytes(range(62)) + bytes(2))
    assert drawn(board).size == (480, 480)


@pytest.mark.parametrize("size", SIZES)
def test_a_board_joined_from_rows_is_a_sound_png_with_each_tile_in_place(size):
    rng = random.Random(size)
    side, corners = layout(size, PICTURE_SIDE)
    for theme in THEMES.values():
        board, new = Board(bytes(rng.choices(range(18), k=size**2))), rng.randrange(size**2)
        whole = Image.new("P", (PICTURE_SIDE, PICTURE_SIDE))
        for cell, corner in enumerate(corners):
            whole.paste(tile(board.ranks[cell], side, cell == new), corner)
        whole.putpalette(palette(theme))
        assert drawn(board, theme, new) == whole.convert("RGB")
        # Pillow forgives a wrong checksum, and browsers do not.
        png = draw_board(board, theme, new)
        Image.open(BytesIO(png)).verify()
        assert len(zlib.decompress(png.partition(b"IDAT")[2][:-16])) == 480 * 481
