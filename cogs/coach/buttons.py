"""The coach's buttons."""

from bot.engine.board import Direction
from cogs._kit.custom_ids import CustomId


class PostPreview(CustomId, verb="post-preview"):
    preview_id: int


class TryMistake(CustomId, verb="try"):
    cells: str


class AnswerPuzzle(CustomId, verb="answer"):
    cells: str
    direction: Direction


class NextPuzzle(CustomId, verb="puzzle"):
    pass


class PickReview(CustomId, verb="reviews"):
    pass


class PickReplay(CustomId, verb="replays"):
    pass


class PostReplay(CustomId, verb="post"):
    game_id: int
