"""A whole game as an animated GIF."""

from collections.abc import Iterator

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


def _frame(game: Game, before: Game | None, moves: int) -> Image.Image:
    """The tiles that differ from the frame before. The rest is transparent, and packs small."""
    frame = Image.new("P", (WIDTH, WIDTH + BANNER_HEIGHT), UNUSED if before else BACKGROUND)
    frame.paste(banner(str(game.tally), WIDTH, BANNER_HEIGHT))
    # How far the game has got, in the last shade of the banner's run, which is its ink.
    frame.paste(RUN - 1, (0, 0, WIDTH * game.moves // max(moves, 1), _BAR_HEIGHT))
    side, corners = layout(game.board.size, WIDTH)
    for cell, rank in enumerate(game.board.ranks):
        if not before or before.board.ranks[cell] != rank:
            x, y = corners[cell]
            frame.paste(tile(rank, side, False), (x, y + BANNER_HEIGHT))
    return frame


def _encode(recording: Recording, theme: Theme, frames: int) -> Iterator[bytes]:
    # One frame at a time: `save(save_all=True)` would hold them all in memory.
    times = schedule(len(recording.moves), frames)
    before = None
    for game in recording.positions():
        if game.moves not in times:
            continue
        frame = _frame(game, before, len(recording.moves))
        if before is None:
            frame.putpalette(palette(theme).ljust(768, b"\0"))
            header, _ = GifImagePlugin.getheader(frame, info={"loop": 0})
            yield from header
        yield from GifImagePlugin.getdata(
            frame, duration=times[game.moves] * 10, transparency=UNUSED, disposal=1
        )
        before = game
    yield b";"


def draw_replay(recording: Recording, theme: Theme, most_bytes: int) -> bytes | None:
    """A GIF of half a minute at most, with fewer frames if it must. None if nothing would fit."""
    frames = MOST_FRAMES
    while frames:
        gif = b"".join(_encode(recording, theme, frames))
        if len(gif) <= most_bytes:
            return gif
        frames //= 2
    return None
