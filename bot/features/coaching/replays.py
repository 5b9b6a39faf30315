"""Replays: previewing one, and posting the one that was previewed."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from bot.common.errors import Refusal
from bot.common.ids import new_id
from bot.common.keyed_lock import KeyedLock
from bot.db.database import Conflict, Database
from bot.engine.game import Recording
from bot.features.coaching import preview_store, tasks
from bot.features.coaching.errors import CoachReason
from bot.features.coaching.past_games import PastGames
from bot.features.coaching.preview_store import Preview
from bot.game import preferences
from bot.game import store as games
from bot.game.models import Actor, SavedGame
from bot.jobs.worker import Worker
from bot.render.replay import Lane, draw_race
from bot.render.themes import THEMES, ThemeName


class ReplayService:
    def __init__(self, database: Database, past: PastGames, worker: Worker) -> None:
        self._database = database
        self._past = past
        self._worker = worker
        self._posting = KeyedLock()
        self._drawing = asyncio.Lock()
        self._last_drawn: tuple[object, bytes | None] = None, None

    async def keep(self, actor: Actor, game_id: int, preview_id: int | None = None) -> int:
        """Keep a game as it is now for `animate` and `posting`, and return the id to ask with."""
        saved = await self._past.own(actor, game_id)
        recording = await games.recording(self._database, saved)
        theme = (await preferences.load(self._database, actor.player_id)).theme
        preview_id = preview_id or new_id(actor.time)
        preview = Preview(preview_id, actor.player_id, game_id, theme, recording.moves)
        try:
            await self._database.commit(*preview_store.add(preview))
        except Conflict:
            raise Refusal(CoachReason.ERASED) from None
        return preview_id

    async def animate(self, actor: Actor, preview_id: int, most_bytes: int) -> tasks.Animation:
        return await self._animate(await self._preview(actor, preview_id), most_bytes)

    @asynccontextmanager
    async def posting(
        self, actor: Actor, preview_id: int, most_bytes: int
    ) -> AsyncIterator[tasks.Animation]:
        """Use up a preview's one post. Any failure gives it back."""
        preview = await self._preview(actor, preview_id)
        # A second tap waits, as it is not "already posted" until the first has gone through.
        claiming = self._database.claiming(
            preview_store.mark_posted(preview_id, True),
            preview_store.mark_posted(preview_id, False),
        )
        async with self._posting.at(preview_id), claiming as is_first:
            if not is_first:
                raise Refusal(CoachReason.POSTED)
            yield await self._animate(preview, most_bytes)

    async def draw(
        self, saved: SavedGame, most_bytes: int, theme: ThemeName = ThemeName.CLASSIC
    ) -> bytes | None:
        """Anyone's game, for a post or a manager: the caller answers for its secrecy.

        These wait their turn one at a time, so that a player's request is behind one at most.
        """
        asked = await games.recording(self._database, saved), theme, most_bytes
        async with self._drawing:
            if self._last_drawn[0] != asked:
                self._last_drawn = asked, await self._worker.run_in_turn(tasks.replay_game, *asked)
            return self._last_drawn[1]

    async def draw_race(self, lanes: Sequence[Lane]) -> bytes:
        """Like `draw`, for several games side by side."""
        async with self._drawing:
            return await self._worker.run_in_turn(draw_race, lanes, THEMES[ThemeName.CLASSIC])

    async def _preview(self, actor: Actor, preview_id: int) -> Preview:
        preview = await preview_store.load(self._database, actor.player_id, preview_id)
        if preview is None:
            is_old = await preview_store.is_pushed_out(self._database, actor.player_id, preview_id)
            raise Refusal(CoachReason.OLD_PREVIEW if is_old else CoachReason.ERASED)
        return preview

    async def _animate(self, preview: Preview, most_bytes: int) -> tasks.Animation:
        saved = await games.of_player(self._database, preview.player_id, preview.game_id)
        if saved is None:
            raise Refusal(CoachReason.ERASED)
        game = saved.game
        recording = Recording(game.seed, game.start, preview.letters, game.rules)
        animation = await self._worker.run(
            preview.player_id, tasks.animate, recording, preview.theme, most_bytes
        )
        if animation is None:
            raise Refusal(CoachReason.TOO_LARGE)
        return animation
