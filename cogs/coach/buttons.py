"""The coach's buttons."""

from bot.engine.board import Direction
from cogs._kit.custom_ids import Action


class PostPreview(Action, verb="post-preview"):
    preview_id: int


class TryMistake(Action, verb="try"):
    cells: str


class AnswerPuzzle(Action, verb="answer"):
    cells: str
    direction: Direction


class NextPuzzle(Action, verb="puzzle"):
    pass


class PickReview(Action, verb="reviews"):
    pass


class PickReplay(Action, verb="replays"):
    pass


class PostReplay(Action, verb="post"):
    game_id: int
