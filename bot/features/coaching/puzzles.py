"""Puzzles: a player's own mistakes to try again, and the bot's for one who has none left."""

import secrets
from contextlib import suppress
from dataclasses import dataclass

from bot.common.clock import DAY
from bot.common.errors import Refusal
from bot.common.keyed_lock import KeyedLock
from bot.db.database import Conflict, Database
from bot.engine.board import Direction
from bot.engine.game import SEED_BYTES
from bot.features.coaching import past_games, store, tasks
from bot.features.coaching.errors import CoachReason
from bot.features.coaching.puzzle_rules import PlayerPuzzle, accepts
from bot.game import store as games
from bot.game.errors import UnreadableGame
from bot.game.models import Actor, SavedGame
from bot.jobs.worker import Worker

# A search takes a few moves at a time, so that no hint waits long behind it, and gives up after a
# few of those, so that a puzzle comes quickly however long and flawless the games are.
_MOVES_AT_A_TIME = 100
_MOST_SEARCHES = 6
# A whole day, so that one whose answer was seen is due on a later date in every time zone.
_REST = DAY


@dataclass(frozen=True, slots=True)
class Verdict:
    dealt: PlayerPuzzle
    answer: Direction
    puzzles_solved: int


class PuzzleService:
    def __init__(self, database: Database, worker: Worker) -> None:
        self._database = database
        self._worker = worker
        self._dealing = KeyedLock()

    async def deal(self, actor: Actor) -> PlayerPuzzle:
        """The next puzzle, which stays the next until it is answered."""
        # A double tap's second half waits, and is dealt what the first one found.
        async with self._dealing.at(actor.player_id):
            found = await self._next(actor)
            for _ in range(_MOST_SEARCHES):
                if found and (found.is_own or found.is_owed):
                    return found
                if not await self._search(actor):
                    break
                found = await self._next(actor)
            while found is None:
                seed = secrets.token_bytes(SEED_BYTES)
                puzzle = await self._worker.run(actor.player_id, tasks.invent_puzzle, seed)
                await self._database.commit(store.add_puzzle(actor.player_id, None, puzzle))
                found = await self._next(actor)
            return found

    async def practise(self, actor: Actor, cells: str) -> PlayerPuzzle:
        """One from a review, however old. The answer is there to read, so it will not count."""
        await self._database.commit(store.reveal_puzzle(actor.player_id, cells, actor.time))
        return await self._at(actor, cells)

    async def answer(self, actor: Actor, cells: str, move: Direction) -> Verdict:
        puzzle = (await self._at(actor, cells)).puzzle
        if move not in puzzle.worths:
            raise Refusal(CoachReason.NO_PUZZLE)
        player_id, now = actor.player_id, actor.time
        await self._database.commit(
            store.mark_puzzle(player_id, cells, accepts(puzzle, move), now, now - _REST),
        )
        progress = await store.progress(self._database, player_id)
        return Verdict(await self._at(actor, cells), move, progress.puzzles_solved)

    async def _at(self, actor: Actor, cells: str) -> PlayerPuzzle:
        dealt = await store.puzzle_at(self._database, actor.player_id, cells)
        if dealt is None:
            raise Refusal(CoachReason.NO_PUZZLE)
        return dealt

    async def _next(self, actor: Actor) -> PlayerPuzzle | None:
        return await store.next_puzzle(self._database, actor.player_id, actor.time - _REST)

    async def _search(self, actor: Actor) -> bool:
        """Search a little more of the player's games. False if there is no more."""
        for saved, left in await self._unsearched(actor):
            try:
                recording = await games.recording(self._database, saved)
            except UnreadableGame:
                continue
            start = max(left - _MOVES_AT_A_TIME, 0)
            found = await self._worker.run(
                actor.player_id, tasks.find_puzzles, recording, start, left
            )
            with suppress(Conflict):
                await self._database.commit(
                    *store.note_search(saved, start),
                    *(store.add_puzzle(actor.player_id, saved.id, puzzle) for puzzle in found),
                )
            return True
        return False

    async def _unsearched(self, actor: Actor) -> list[tuple[SavedGame, int]]:
        sources = [
            saved
            for saved in await past_games.recent(self._database, actor.player_id)
            if past_games.is_endless(saved) and past_games.may_review(saved, actor.time)
        ]
        if not sources:
            return []
        known = await store.unsearched(
            self._database, actor.player_id, min(saved.id for saved in sources)
        )
        return [
            (saved, left) for saved in sources if (left := known.get(saved.id, saved.game.moves))
        ]
