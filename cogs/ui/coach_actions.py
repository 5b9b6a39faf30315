"""The coach's buttons."""

from bot.engine.board import Direction
from bot.modes import Mode
from cogs.ui.actions import Action


class ReviewChallenge(Action, verb="compare"):
    """For a public card: whoever presses it gets the review of their own game at this scope."""

    mode: Mode
    scope: int


class PostPreview(Action, verb="post-preview"):
    preview_id: int


class TryMistake(Action, verb="try"):
    cells: str


class AnswerPuzzle(Action, verb="answer"):
    cells: str
    direction: Direction


class NextPuzzle(Action, verb="puzzle"):
    pass
