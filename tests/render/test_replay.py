import random
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageSequence

from bot.engine.game import Game, Recording
from bot.engine.rules import Rules
from bot.render import replay
from bot.render.picture import layout
from bot.render.themes import THEMES
from tests.rig.arrange import SEED, wander
from tests.rig.strategies import greedy, play_out

CLASSIC = THEMES["classic"]


def recorded(game):
    return Recording(game.seed, game.start, game.recent)


def frames(recording):
    return ImageSequence.Iterator(
        Image.open(BytesIO(replay.draw_replay(recording, CLASSIC, 10**7)))
    )


@pytest.mark.parametrize(
    ("moves", "seconds"), [(1, 1.4), (5, 3.2), (20, 9.8), (100, 30), (1000, 30), (30_000, 30)]
)
def test_a_replay_is_as_short_as_its_game_and_slows_for_the_ending(moves, seconds):
    times = replay.schedule(moves, replay.MOST_FRAMES)
    assert sum(times.values()) == pytest.approx(100 * seconds, rel=0.1)
    assert min(times) == 0 and max(times) == moves
    assert min(times.values()) >= 2  # Browsers stretch a shorter frame to a tenth of a second.
    assert moves == 1 or times[moves - 1] >= 2 * times[0]


def test_each_frame_of_a_replay_shows_its_position():
    recording = recorded(wander(Game.new(SEED), 40))
    side, corners = layout(4, replay.WIDTH)
    duration = 0
    for game, frame in zip(recording.positions(), frames(recording), strict=True):
        duration += frame.info["duration"]
        picture = frame.convert("RGB")
        fills = [
            picture.getpixel((x + side // 2, y + replay.BANNER_HEIGHT + 4)) for x, y in corners
        ]
        assert fills == [CLASSIC.fills[rank] for rank in game.board.ranks]
    assert duration == pytest.approx(17_000, rel=0.02)


def test_the_banner_shows_what_the_game_is_played_for():
    scored = recorded(wander(Game.new(SEED), 5))
    banners = [
        frames(recording)[5].convert("RGB").crop((0, 0, replay.WIDTH, replay.BANNER_HEIGHT))
        for recording in (scored, replace(scored, rules=Rules.CLEAR_BOARD))
    ]
    assert banners[0].tobytes() != banners[1].tobytes()


@pytest.mark.slow
def test_a_long_replay_shrinks_to_the_upload_limit():
    game = play_out(Game.new(SEED, 8), greedy, random.Random(0), moves=30_000)
    gif = replay.draw_replay(recorded(game), CLASSIC, 1_500_000)
    assert game.moves == 30_000 and len(gif) <= 1_500_000
    assert 20 < Image.open(BytesIO(gif)).n_frames < replay.MOST_FRAMES
    assert replay.draw_replay(recorded(wander(Game.new(SEED), 3)), CLASSIC, 100) is None
