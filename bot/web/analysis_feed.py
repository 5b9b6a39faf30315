"""What a page on the analysis board is told: the grades as they are worked out, and verdicts."""

import asyncio
from contextlib import suppress

from aiohttp import web

from bot.common.errors import BusyReason, Refusal
from bot.db.erase_guard import guarding_erases
from bot.features.coaching.analysis import Analysis
from bot.features.coaching.errors import CoachReason
from bot.game.errors import explain
from bot.i18n.language import use_language
from bot.web.analysis_json import grades_json, review_json
from bot.web.protocol import Json, Practise, send
from bot.web.viewer import Viewer

_RETRY_SECONDS = 1.0


class AnalysisFeed:
    def __init__(self, socket: web.WebSocketResponse, viewer: Viewer) -> None:
        self._socket = socket
        self._viewer = viewer
        self._reviews = viewer.services.coach.reviews
        self._analysis: Analysis | None = None
        self._grading: asyncio.Task[None] | None = None

    async def follow(self, analysis: Analysis | None) -> None:
        """What the page has just been sent. Grading stops when the page looks elsewhere."""
        if self._grading:
            self._grading.cancel()
            await asyncio.wait([self._grading])
        self._analysis, self._grading = analysis, None
        if analysis and analysis.is_graded:
            self._grading = asyncio.create_task(self._grade(analysis))

    async def practise(self, asked: Practise) -> None:
        answer: Json = {"type": "practised", "salt": asked.salt, "letters": asked.letters}
        try:
            if self._analysis is None:
                raise Refusal(CoachReason.NO_PRACTICE)
            board, grade = await self._reviews.practise(
                self._viewer.actor(), self._analysis, *asked
            )
            answer["ranks"] = list(board.ranks)
            answer["last"] = grade and {"played": grade.played, "grades": grades_json([grade])}
        except Exception as error:
            answer["notice"] = explain(error)
        await send(self._socket, answer)

    async def _grade(self, analysis: Analysis) -> None:
        with use_language(self._viewer.language), suppress(ConnectionError):
            while await self._is_kept_waiting(analysis):
                await asyncio.sleep(_RETRY_SECONDS)

    async def _is_kept_waiting(self, analysis: Analysis) -> bool:
        try:
            with guarding_erases():
                review = await self._reviews.grade(self._viewer.actor(), analysis, self._progress)
        except ConnectionError:
            return False
        except Exception as error:
            is_busy = isinstance(error, Refusal) and isinstance(error.reason, BusyReason)
            if not is_busy:
                await send(self._socket, {"type": "ungraded", "why": explain(error)})
            return is_busy
        await send(self._socket, review_json(review))
        return False

    async def _progress(self, share: float) -> None:
        await send(self._socket, {"type": "grading", "share": round(share, 2)})
