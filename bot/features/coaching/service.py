"""Hints, and the two workers that reviews, replays and puzzles share with them."""

from collections.abc import Awaitable, Callable

from bot.coach.search import best_move
from bot.common.errors import Refusal
from bot.db.database import Database
from bot.engine.board import CLASSIC_SIZE, Board, Direction
from bot.features.coaching.errors import CoachReason
from bot.features.coaching.past_games import PastGames
from bot.features.coaching.puzzles import PuzzleService
from bot.features.coaching.replays import ReplayService
from bot.features.coaching.reviews import ReviewService
from bot.game.hooks import Hooks
from bot.game.models import Actor
from bot.jobs.worker import Worker

HINT_QUEUE = 64
STUDY_QUEUE = 8


class CoachService:
    def __init__(
        self, database: Database, hooks: Hooks, has_erased: Callable[[int], Awaitable[bool]]
    ) -> None:
        # Two processes, so that a hint or a puzzle never waits for a review.
        self._hints = Worker(queue_limit=HINT_QUEUE, niceness=5)
        self._studies = Worker(queue_limit=STUDY_QUEUE, niceness=10)
        self.past_games = PastGames(database, has_erased)
        self.puzzles = PuzzleService(database, self._hints)
        self.replays = ReplayService(database, self.past_games, self._studies)
        self.reviews = ReviewService(database, hooks, self.past_games, self._studies, self._hints)

    async def hint(self, actor: Actor, board: Board) -> Direction:
        if board.size != CLASSIC_SIZE:
            raise Refusal(CoachReason.OTHER_SIZE, size=board.size)
        return await self._hints.run(actor.player_id, best_move, board)

    async def close(self) -> None:
        await self._hints.close()
        await self._studies.close()
