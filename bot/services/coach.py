"""Hints, reviews and replays."""

from bot.coach.review import Review
from bot.coach.search import best_move
from bot.engine.board import CLASSIC_SIZE, Board, Direction
from bot.errors import Refusal
from bot.records import GameSummary, SavedGame, Visit
from bot.services import jobs
from bot.services.worker import Worker
from bot.store import games, history, preferences
from bot.store.database import Database

HINT_QUEUE = 64
STUDY_QUEUE = 8
GAMES_LISTED = 10


def _require_classic(board: Board) -> None:
    if board.size != CLASSIC_SIZE:
        raise Refusal(
            f"The coach knows only 4×4 boards, and this one is {board.size}×{board.size}. "
            "Replays work for every size."
        )


class Coach:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Two processes, so that a hint never waits for a review.
        self._hints = Worker(queue_limit=HINT_QUEUE, niceness=5)
        self._studies = Worker(queue_limit=STUDY_QUEUE, niceness=10)

    async def hint(self, visit: Visit, board: Board) -> Direction:
        _require_classic(board)
        return await self._hints.run(visit.player_id, best_move, board)

    async def reviewable(self, visit: Visit) -> list[GameSummary]:
        return await history.finished(self._database, visit.player_id, visit.time, GAMES_LISTED)

    async def replayable(self, visit: Visit) -> list[GameSummary]:
        """The finished games, after the one that is being played."""
        playing = await history.playing(self._database, visit.player_id)
        return playing + await self.reviewable(visit)

    async def review(self, visit: Visit, game_id: int) -> tuple[SavedGame, Review]:
        saved = await self._studied(visit, game_id)
        _require_classic(saved.game.board)
        if saved.live and not (saved.game.is_over or saved.is_closed(visit.time)):
            raise Refusal("That game is still going. The coach reviews it once it has ended.")
        recording = await games.recording(self._database, saved)
        return saved, await self._studies.run(visit.player_id, jobs.review_game, recording)

    async def replay(self, visit: Visit, game_id: int, most_bytes: int) -> tuple[SavedGame, bytes]:
        saved = await self._studied(visit, game_id)
        recording = await games.recording(self._database, saved)
        theme = (await preferences.load(self._database, visit.player_id)).theme
        gif = await self._studies.run(
            visit.player_id, jobs.replay_game, recording, theme, most_bytes
        )
        if gif is None:
            raise Refusal("The upload limit here is too small for a replay.")
        return saved, gif

    async def close(self) -> None:
        await self._hints.close()
        await self._studies.close()

    async def _studied(self, visit: Visit, game_id: int) -> SavedGame:
        saved = await games.of_player(self._database, visit.player_id, game_id)
        if saved is None:
            raise Refusal("That is not one of your games. Type `/2048` to play your own.")
        if not saved.may_reveal(saved.seat.mode.terms.replay, visit.time):
            raise Refusal("That challenge is still open to others. Come back when it has closed.")
        if not saved.game.moves:
            raise Refusal("That game has no moves yet.")
        return saved
