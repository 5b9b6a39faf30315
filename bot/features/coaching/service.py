"""Hints and reviews, and the two workers that replays and puzzles share with them."""

from contextlib import suppress
from dataclasses import dataclass

from bot.coach.review import Review
from bot.coach.search import best_move
from bot.common.errors import Refusal
from bot.db.database import Conflict, Database
from bot.engine.board import CLASSIC_SIZE, Board, Direction
from bot.features.coaching import comparison, past_games, store, tasks
from bot.features.coaching.comparison import ChallengeReview
from bot.features.coaching.errors import CoachReason
from bot.features.coaching.past_games import PastGame
from bot.features.coaching.puzzles import PuzzleService
from bot.features.coaching.replays import ReplayService
from bot.game import store as games
from bot.game.hooks import Hooks
from bot.game.models import Actor, GameSlot, SavedGame
from bot.game.modes import Mode
from bot.jobs.worker import Worker

HINT_QUEUE = 64
STUDY_QUEUE = 8
GAMES_LISTED = 10


@dataclass(frozen=True, slots=True)
class Choices:
    """A player's games that can be reviewed, newest first, and the latest that must wait."""

    ready: list[PastGame]
    waiting: PastGame | None


def _require_classic(board: Board) -> None:
    if board.size != CLASSIC_SIZE:
        raise Refusal(CoachReason.OTHER_SIZE, size=board.size)


class CoachService:
    def __init__(self, database: Database, hooks: Hooks) -> None:
        self._database = database
        self._hooks = hooks
        # Two processes, so that a hint or a puzzle never waits for a review.
        self._hints = Worker(queue_limit=HINT_QUEUE, niceness=5)
        self._studies = Worker(queue_limit=STUDY_QUEUE, niceness=10)
        self.puzzles = PuzzleService(database, self._hints)
        self.replays = ReplayService(database, self._studies)

    async def hint(self, actor: Actor, board: Board) -> Direction:
        _require_classic(board)
        return await self._hints.run(actor.player_id, best_move, board)

    async def choices(self, actor: Actor) -> Choices:
        recent = await past_games.recent(self._database, actor.player_id)
        ready = [PastGame.of(saved) for saved in recent if past_games.may_review(saved, actor.time)]
        waiting = (PastGame.of(saved) for saved in recent if saved.is_open_challenge(actor.time))
        return Choices(ready, next(waiting, None))

    async def challenge_at(self, actor: Actor, mode: Mode, scope: int) -> int:
        """The id of the player's own game in a challenge."""
        found = await games.load(self._database, GameSlot(mode, actor.player_id, scope))
        if found is None or not found.saved.game.moves:
            raise Refusal(CoachReason.NOT_PLAYED)
        return found.saved.id

    async def study(self, actor: Actor, game_id: int) -> tuple[PastGame, Review | ChallengeReview]:
        """An endless game is graded, and a challenge is compared."""
        saved = await past_games.own_game(self._database, actor, game_id)
        past = PastGame.of(saved)
        _require_classic(saved.game.board)
        if not past_games.has_ended(saved, actor.time):
            raise Refusal(CoachReason.STILL_GOING)
        if past_games.is_endless(saved):
            return past, await self._grade(saved, actor.time)
        others = await self._hooks[saved.slot.mode].rivals(actor, saved.slot)
        return past, await comparison.challenge_review(self._database, saved, others)

    async def close(self) -> None:
        await self._hints.close()
        await self._studies.close()

    async def _grade(self, saved: SavedGame, now: int) -> Review:
        player_id = saved.slot.player_id
        recording = await games.recording(self._database, saved)
        review, mistakes = await self._studies.run(player_id, tasks.study_game, recording)
        accuracy = None if review.is_too_short else round(review.accuracy or 0)
        with suppress(Conflict):
            await self._database.commit(
                *store.note_accuracy(saved, accuracy),
                *(store.add_puzzle(player_id, saved.id, p) for p in mistakes),
                *(store.reveal_puzzle(player_id, p.board.ranks.hex(), now) for p in mistakes),
            )
        return review
