"""The daily's share picture, and the charts of a player's record."""

from io import BytesIO

import pytest
from PIL import Image, ImageChops

from bot.render.progress import draw_dailies, draw_games
from bot.render.share import draw_share, share_emoji
from bot.render.sheet import PAPER
from bot.render.themes import THEMES


def inked(png):
    picture = Image.open(BytesIO(png))
    return picture, ImageChops.difference(picture, Image.new("RGB", picture.size, PAPER)).getbbox()


def test_the_emoji_have_a_square_for_each_of_the_100_moves():
    rows = share_emoji([15, 8, 7, 6, 5, 4, 3, 0]).split("\n")
    assert rows == ["🟩🟩🟨🟨🟧🟧🟥🟥⬛⬛", *["⬛" * 10] * 9]


def test_the_share_picture_shows_each_of_its_facts():
    moves = [8] * 100
    variants = [
        (moves, 800, 2, 3),
        ([*moves[1:], 3], 800, 2, 3),
        (moves[1:], 800, 2, 3),
        (moves, 801, 2, 3),
        (moves, 800, None, 3),
        (moves, 800, 2, 4),
    ]
    assert len({draw_share(*variant) for variant in variants}) == len(variants)


@pytest.mark.parametrize("figure", [0, 7, 1500, 99_999])
def test_long_figures_stay_clear_of_the_squares(figure):
    squares = (300, 0, 760, 480)
    plain, long = (inked(draw_share([5] * 100, n, n, n))[0].crop(squares) for n in (1, figure))
    assert plain.tobytes() == long.tobytes()


@pytest.mark.parametrize("count", [1, 10, 11, 30])
@pytest.mark.parametrize("figure", [0, 4, 3_932_100])
def test_a_chart_stays_inside_its_picture(count, figure):
    games = draw_games([(figure, 131072)] * min(count, 10), THEMES["classic"])
    for png in (games, draw_dailies([(figure, 1000)] * count)):
        picture, (left, top, right, bottom) = inked(png)
        assert min(left, top, picture.width - right, picture.height - bottom) > 0
