"""Opening a past game, grading it, and practising from one of its positions."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from hashlib import blake2b

from bot.coach.grade import Grade, grade_all
from bot.coach.review import Review, Reviewer
from bot.common.errors import Refusal
from bot.db.database import Conflict, Database
from bot.engine.board import CLASSIC_SIZE, Board
from bot.engine.game import SEED_BYTES
from bot.features.coaching import past_games, store, tasks
from bot.features.coaching.analysis import Analysis, Ending, Playthrough, RivalGame
from bot.features.coaching.errors import CoachReason
from bot.features.coaching.past_games import PastGame, PastGames
from bot.features.coaching.puzzle_rules import Puzzle
from bot.game import store as games
from bot.game.errors import UnreadableGame
from bot.game.hooks import Hooks
from bot.game.models import Actor, SavedGame
from bot.jobs.worker import Worker

# The games that were opened last are kept up to this many moves in all, about 15 MB, so that a
# page which reconnects, or follows a review in chat, waits for nothing again.
_KEPT_MOVES = 15_000
# A larger board can go on for ever.
MOST_MOVES = 50_000


@dataclass(slots=True)
class _Kept:
    played: Playthrough
    reviewer: Reviewer | None = None
    puzzles: list[Puzzle] | None = None


class ReviewService:
    def __init__(
        self, database: Database, hooks: Hooks, past: PastGames, studies: Worker, hints: Worker
    ) -> None:
        self._database = database
        self._hooks = hooks
        self._past = past
        self._studies = studies
        self._hints = hints
        self._kept: dict[int, _Kept] = {}

    async def open(self, actor: Actor, game_id: int) -> Analysis:
        """The player's own game. A rival's id opens the player's own beside it."""
        slot = await self._past.slot_of(game_id)
        if slot and slot.player_id != actor.player_id and slot.mode.terms.same_tiles:
            with suppress(Refusal):
                own_id = await self._past.in_challenge(actor, slot.mode, slot.scope)
                beside = await self.open(actor, own_id)
                if beside.rival and beside.rival.id == game_id:
                    return beside
        saved = await self._ended(actor, game_id)
        if saved.game.moves > MOST_MOVES:
            raise Refusal(CoachReason.TOO_LONG, most=MOST_MOVES)
        is_graded = saved.game.board.size == CLASSIC_SIZE and past_games.is_endless(saved)
        played = (await self._recall(saved)).played
        rival = None
        if saved.slot.mode.terms.same_tiles:
            # A race goes with its server's data, and leaves its players their games.
            with suppress(Refusal):
                rival = await self._rival(actor, saved, played.boards[0])
        return Analysis(PastGame.of(saved, actor.time), played, is_graded, rival)

    async def grade(
        self,
        actor: Actor,
        analysis: Analysis,
        on_progress: Callable[[float], Awaitable[None]] | None = None,
    ) -> Review:
        """If it is cancelled, the next call goes on from there."""
        player_id, saved = actor.player_id, await self._ended(actor, analysis.game.id)
        kept = await self._recall(saved)
        if kept.played.moves != analysis.played.moves:
            raise Refusal(CoachReason.STILL_GOING)
        reviewer = kept.reviewer = kept.reviewer or Reviewer(kept.played.boards, kept.played.moves)
        with self._studies.place_for(player_id):
            while batch := reviewer.next_batch():
                if on_progress:
                    await on_progress(reviewer.progress)
                reviewer.add(await self._studies.run_in_turn(grade_all, batch))
            review = reviewer.result
            assert review
            if kept.puzzles is None:
                scored = [(slip, kept.played.tallies[slip.index]) for slip in review.mistakes]
                kept.puzzles = await self._studies.run_in_turn(tasks.as_puzzles, scored)
        accuracy = None if review.is_too_short else round(review.accuracy or 0)
        try:
            await self._database.commit(
                *store.note_accuracy(saved, accuracy),
                store.note_studied(saved.id),
                *(store.add_puzzle(player_id, saved.id, p) for p in kept.puzzles),
                *(store.reveal_puzzle(player_id, p.cells, actor.time) for p in kept.puzzles),
            )
        except Conflict:
            # Erased or undone meanwhile, and this says which.
            await self._ended(actor, saved.id)
            raise Refusal(CoachReason.STILL_GOING) from None
        return review

    async def practise(
        self, actor: Actor, analysis: Analysis, start: int, salt: int, letters: str
    ) -> tuple[Board, Grade | None]:
        """Each salt deals other tiles. A front end gives no board, or it could be a live game's."""
        if not analysis.is_graded or start >= len(analysis.played.moves):
            raise Refusal(CoachReason.NO_PRACTICE)
        saved = await self._ended(actor, analysis.game.id)
        if saved.game.can_undo and not saved.is_studied:
            await self._database.commit(store.note_studied(saved.id))
        seed = blake2b(salt.to_bytes(8), digest_size=SEED_BYTES).digest()
        board = analysis.played.boards[start]
        return await self._hints.run(actor.player_id, tasks.practise, board, seed, letters)

    async def _ended(self, actor: Actor, game_id: int) -> SavedGame:
        saved = await self._past.own(actor, game_id)
        if not past_games.has_ended(saved, actor.time):
            raise Refusal(CoachReason.STILL_GOING)
        return saved

    async def _recall(self, saved: SavedGame) -> _Kept:
        recording = await games.recording(self._database, saved)
        kept = self._kept.pop(saved.id, None)
        if kept is None or kept.played.moves != recording.moves:
            kept = _Kept(await asyncio.to_thread(Playthrough.of, recording, saved.game))
        while sum(len(each.played.moves) for each in self._kept.values()) > _KEPT_MOVES:
            del self._kept[next(iter(self._kept))]
        self._kept[saved.id] = kept
        return kept

    async def _rival(self, actor: Actor, saved: SavedGame, start: Board) -> RivalGame | None:
        slot = saved.slot
        for player_id, name, place in await self._hooks[slot.mode].rivals(actor, slot):
            if player_id == slot.player_id:
                continue
            # Someone else's damaged game is no reason to refuse this one.
            with suppress(UnreadableGame):
                found = await games.load(self._database, slot._replace(player_id=player_id))
                if found and found.saved.game.moves:
                    played = (await self._recall(found.saved)).played
                    return RivalGame(found.saved.id, name, place, played)
                if slot.mode.terms.forfeits:
                    unplayed = Playthrough("", [start], [0], [], Ending.UNFINISHED)
                    return RivalGame(0, name, place, unplayed)
        return None
