"""The heavy work, as functions that a worker process can import without the rest of the bot."""

from bot.coach.review import Review, review
from bot.engine.board import Direction
from bot.engine.game import Recording
from bot.records import ThemeName
from bot.render.replay import draw_replay
from bot.render.themes import THEMES


def review_game(recording: Recording) -> Review:
    *boards, final = (game.board for game in recording.positions())
    return review(list(zip(boards, map(Direction, recording.moves), strict=True)), final)


def replay_game(recording: Recording, theme: ThemeName, most_bytes: int) -> bytes | None:
    return draw_replay(recording, THEMES[theme], most_bytes)
