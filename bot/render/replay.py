"""A whole game as an animated GIF, or several side by side."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from PIL import GifImagePlugin, Image

from bot.engine.game import Game, Recording
from bot.render.picture import layout
from bot.render.themes import Theme
from bot.render.tiles import BACKGROUND, RUN, UNUSED, banner, palette, tile

WIDTH = 360
BANNER_HEIGHT = 48
# Times are in hundredths of a second, as a GIF keeps them.
PLAYING_TIME = 2700
FINAL_PAUSE = 300
MOST_FRAMES = 360
ENDING_MOVES = 12
# How many times longer the last move is shown than an ordinary one, at most.
SLOWDOWN = 10
# A game too short to fill the playing time gets this long a move, on average.
_SLOWEST_PACE = 35
_BAR_HEIGHT = 4
_LANE_WIDTH, _LANE_GAP = 200, 12
_RACE_FRAMES, _RACE_FRAME_TIME = 80, 15


class Lane(NamedTuple):
    """One of several games, with when it began and ended, in any one unit of time."""

    recording: Recording
    begins: int
    ends: int


def schedule(moves: int, frames: int) -> dict[int, int]:
    """For how long to show each move that gets a frame. A long game skips some, but not its end."""
    ending = min(ENDING_MOVES, moves // 2)
    body = moves - ending
    sampled = min(body, frames)
    weights = {frame * body // sampled: 1.0 for frame in range(sampled)}
    slowdown = min(SLOWDOWN, 2 + body / 20)
    for step in range(ending):
        weights[body + step] = 1 + (slowdown - 1) * (step + 1) / ending
    total = sum(weights.values())
    playing = min(PLAYING_TIME, _SLOWEST_PACE * moves)
    times = {move: round(playing * weight / total) for move, weight in weights.items()}
    return {**times, moves: min(FINAL_PAUSE, 100 + playing // 4)}


def _frame(game: Game, before: Game | None, moves: int, width: int = WIDTH) -> Image.Image:
    """The tiles that differ from the frame before. The rest is transparent, and packs small."""
    frame = Image.new("P", (width, width + BANNER_HEIGHT), UNUSED if before else BACKGROUND)
    frame.paste(banner(str(game.tally), width, BANNER_HEIGHT))
    # How far the game has got, in the last shade of the banner's run, which is its ink.
    frame.paste(RUN - 1, (0, 0, width * game.moves // max(moves, 1), _BAR_HEIGHT))
    side, corners = layout(game.board.size, width)
    for cell, rank in enumerate(game.board.ranks):
        if not before or before.board.ranks[cell] != rank:
            x, y = corners[cell]
            frame.paste(tile(rank, side, False), (x, y + BANNER_HEIGHT))
    return frame


def _frames(recording: Recording, most: int) -> Iterator[tuple[Image.Image, int]]:
    times = schedule(len(recording.moves), most)
    before = None
    for game in recording.positions():
        if game.moves in times:
            yield _frame(game, before, len(recording.moves)), times[game.moves]
            before = game


def _race_frames(lanes: Sequence[Lane]) -> Iterator[tuple[Image.Image, int]]:
    """The time of each move is not stored, so a lane keeps an even pace."""
    games = [list(lane.recording.positions()) for lane in lanes]
    before: list[Game | None] = [None] * len(lanes)
    step, end = _LANE_WIDTH + _LANE_GAP, max(lane.ends for lane in lanes)
    size = (step * len(lanes) - _LANE_GAP, _LANE_WIDTH + BANNER_HEIGHT)
    for number in range(_RACE_FRAMES + 1):
        frame = Image.new("P", size, UNUSED if number else BACKGROUND)
        now, is_last = end * number / _RACE_FRAMES, number == _RACE_FRAMES
        for index, (recording, begins, ends) in enumerate(lanes):
            share = 1 if is_last else min(max(now - begins, 0) / max(ends - begins, 1), 1)
            moves = len(recording.moves)
            game = games[index][int(moves * share)]
            frame.paste(_frame(game, before[index], moves, _LANE_WIDTH), (index * step, 0))
            before[index] = game
        yield frame, FINAL_PAUSE if is_last else _RACE_FRAME_TIME


def _encode(frames: Iterable[tuple[Image.Image, int]], theme: Theme) -> Iterator[bytes]:
    # One frame at a time: `save(save_all=True)` would hold them all in memory.
    for number, (frame, time) in enumerate(frames):
        if not number:
            frame.putpalette(palette(theme).ljust(768, b"\0"))
            header, _ = GifImagePlugin.getheader(frame, info={"loop": 0})
            yield from header
        yield from GifImagePlugin.getdata(
            frame, duration=time * 10, transparency=UNUSED, disposal=1
        )
    yield b";"


def draw_race(lanes: Sequence[Lane], theme: Theme) -> bytes:
    return b"".join(_encode(_race_frames(lanes), theme))


def draw_replay(recording: Recording, theme: Theme, most_bytes: int) -> bytes | None:
    """A GIF of half a minute at most, with fewer frames if it must. None if nothing would fit."""
    frames = MOST_FRAMES
    while frames:
        gif = b"".join(_encode(_frames(recording, frames), theme))
        if len(gif) <= most_bytes:
            return gif
        frames //= 2
    return None
