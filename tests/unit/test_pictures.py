import itertools
import math
import random
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageSequence

from bot.engine.board import SIZES, Board
from bot.engine.game import Game, Recording
from bot.render import replay
from bot.render.picture import PICTURE_SIDE, draw_board, layout
from bot.render.text import grid
from bot.render.themes import THEMES, contrast
from tests.rig.arrange import SEED, wander
from tests.rig.strategies import greedy, play_out

RANKS = range(1, 18)
CLASSIC = THEMES["classic"]


def drawn(board, theme=CLASSIC, new_tile=None):
    return Image.open(BytesIO(draw_board(board, theme, new_tile))).convert("RGB")


def drawn_tile(rank, theme=CLASSIC, size=4):
    side, ((x, y), *_) = layout(size, PICTURE_SIDE)
    return drawn(Board.empty(size).with_tile(0, rank), theme).crop((x, y, x + side, y + side))


def fill_of(tile):
    return tile.getpixel((tile.width // 2, 4))


def lab(colour):
    red, green, blue = ((channel / 255) ** 2.2 for channel in colour)
    x, y, z = (
        math.cbrt(a * red + b * green + c * blue)
        for a, b, c in ((0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873))
    )
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def recorded(game):
    return Recording(game.seed, game.start, game.recent)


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


@pytest.mark.parametrize(("theme", "least"), [("classic", 3), ("dark", 3), ("contrast", 4.5)])
def test_numbers_stand_out_from_their_tiles(theme, least):
    assert contrast((0x76,) * 3, (255,) * 3) == pytest.approx(4.54, abs=0.01)
    for rank in RANKS:
        tile = drawn_tile(rank, THEMES[theme])
        middle = tile.crop((10, 30, tile.width - 10, tile.height - 30))
        (_, fill), (_, ink) = sorted(middle.getcolors(), reverse=True)[:2]
        assert contrast(fill, ink) >= least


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
    assert grid(board).split()[-3] == "2E"


@pytest.mark.parametrize("size", SIZES)
def test_a_text_board_fits_a_phone(size):
    lines = grid(Board(bytes(cell % 17 for cell in range(size * size)))).splitlines()
    assert len(lines) == size and len(set(map(len, lines))) == 1 and len(lines[0]) <= 32


@pytest.mark.parametrize("moves", [1, 2, 10, 100, 372, 1000, 30_000])
def test_a_replay_takes_half_a_minute_and_slows_for_the_ending(moves):
    times = replay.schedule(moves, replay.MOST_FRAMES)
    assert sum(times.values()) == pytest.approx(3000, rel=0.1)
    assert min(times) == 0 and max(times) == moves
    assert min(times.values()) >= 2  # Browsers stretch a shorter frame to a tenth of a second.
    assert moves == 1 or times[moves - 1] >= 2 * times[0]


def test_each_frame_of_a_replay_shows_its_position():
    recording = recorded(wander(Game.new(SEED), 40))
    gif = Image.open(BytesIO(replay.draw_replay(recording, CLASSIC, 10**7)))
    side, corners = layout(4, replay.WIDTH)
    duration = 0
    for game, frame in zip(recording.positions(), ImageSequence.Iterator(gif), strict=True):
        duration += frame.info["duration"]
        picture = frame.convert("RGB")
        fills = [
            picture.getpixel((x + side // 2, y + replay.BANNER_HEIGHT + 4)) for x, y in corners
        ]
        assert fills == [CLASSIC.fills[rank] for rank in game.board.ranks]
    assert duration == pytest.approx(30_000, rel=0.02)


def test_a_long_replay_shrinks_to_the_upload_limit():
    game = play_out(Game.new(SEED, 8), greedy, random.Random(0), moves=30_000)
    gif = replay.draw_replay(recorded(game), CLASSIC, 1_500_000)
    assert game.moves == 30_000 and len(gif) <= 1_500_000
    assert 20 < Image.open(BytesIO(gif)).n_frames < replay.MOST_FRAMES
    assert replay.draw_replay(recorded(wander(Game.new(SEED), 3)), CLASSIC, 100) is None
