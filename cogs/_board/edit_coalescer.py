"""Keeping each board's message up with its game, however slow an upload is.

A message has one upload in flight. When it ends, only the newest view is sent. The newest click is
held unanswered until then, so that the picture is its own response; those before it are just
acknowledged.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.game.models import Seat
from bot.game.requests import Outcome
from bot.game.state import View
from bot.i18n.language import speaking
from cogs._board.message import Boards
from cogs._kit.locales import Interpreter
from cogs._kit.reply import Reply, Trip

_WIN_SECONDS = 5
# Discord hands over a click with the message as it is by then, not as the phone showed it. So a
# new position counts as unseen for this long: its way to a phone, a reaction, and the way back.
_UNSEEN_SECONDS = 0.5
# A Discord that answers faster than this is on no network, and has no phone to reach.
_NO_NETWORK = 0.1
_DOUBLE_TAP = timedelta(seconds=0.5)
_REMEMBERED_SECONDS = 60


@dataclass(slots=True)
class _Held:
    view: View
    # True when its turn has come, and False when a newer click has taken its place.
    turn: asyncio.Future[bool]


@dataclass(slots=True)
class _Canvas:
    is_busy: bool = False
    held: _Held | None = None
    # The stamp that the latest upload brought, and the request that first carried it.
    shown: int = 0
    trip: Trip | None = None
    # When the click was made that found the message out of date, if that is what brought it.
    outdated_at: datetime | None = None
    painted_at: float = 0.0
    is_win_new: bool = False
    win_until: int = 0


class Painter:
    def __init__(
        self, boards: Boards, interpreter: Interpreter, lost: Callable[[Seat, int], Awaitable[None]]
    ) -> None:
        """`lost` is told of a message that did not get its newest view."""
        self._boards = boards
        self._interpreter = interpreter
        self._lost = lost
        self._canvases: dict[int, _Canvas] = {}
        self._swept_at = 0.0

    def is_busy(self, message_id: int) -> bool:
        canvas = self._canvases.get(message_id)
        return canvas is not None and canvas.is_busy

    def is_unseen(self, message_id: int, clicked_at: float) -> bool:
        """Whether the message's newest position came too late for a click to be aimed at it."""
        canvas = self._canvases.get(message_id)
        if canvas is None or (trip := canvas.trip) is None:
            return False
        return trip.seconds > _NO_NETWORK and clicked_at < trip.ended + _UNSEEN_SECONDS

    def is_second_tap(self, message_id: int, reply: Reply) -> bool:
        """Whether a click was aimed at an old board, which the click before it has replaced."""
        canvas = self._canvases.get(message_id)
        if canvas is None or canvas.outdated_at is None:
            return False
        is_soon = reply.interaction.created_at - canvas.outdated_at < _DOUBLE_TAP
        return is_soon or self.is_unseen(message_id, reply.clicked_at)

    async def show(self, reply: Reply, message_id: int, view: View) -> None:
        """Answer a click. Calls must come in the order in which the views were made."""
        canvas = self._canvases.setdefault(message_id, _Canvas())
        canvas.is_win_new |= bool(view.last and view.last.just_won)
        # One that changed nothing is held only in case the upload in flight fails.
        is_news = view.outcome is not Outcome.IGNORED or view.typed is not None
        if not (is_news or (canvas.is_busy and canvas.held is None)):
            self._forget_if_idle(message_id, canvas, view)
            await reply.acknowledge()
            return
        if canvas.is_busy:
            if canvas.held:
                # Otherwise nobody would learn what became of their typed moves.
                view = replace(view, typed=view.typed or canvas.held.view.typed)
            if not await self._hold(canvas, view):
                await reply.acknowledge()
                return
        canvas.is_busy = True
        try:
            if is_news or canvas.shown != view.stamp:
                await self._paint(reply, canvas, view)
        except Exception:
            canvas.shown, canvas.trip, canvas.outdated_at = 0, None, None
            if canvas.held is None:
                await self._lost(view.seat, message_id)
            raise
        finally:
            held, canvas.held = canvas.held, None
            canvas.is_busy = held is not None and not held.turn.done()
            if held and canvas.is_busy:
                held.turn.set_result(True)
            self._forget_if_idle(message_id, canvas, view)
        await reply.acknowledge()

    async def _hold(self, canvas: _Canvas, view: View) -> bool:
        if canvas.held and not canvas.held.turn.done():
            canvas.held.turn.set_result(False)
        canvas.held = _Held(view, asyncio.get_running_loop().create_future())
        return await canvas.held.turn

    async def _paint(self, reply: Reply, canvas: _Canvas, view: View) -> None:
        visit = reply.visit
        if canvas.is_win_new:
            canvas.win_until = visit.time + _WIN_SECONDS
        is_celebrating = view.has_won and visit.time <= canvas.win_until
        # A redraw keeps the trip, or a crowd's clicks could keep a position unseen for ever.
        if view.stamp != canvas.shown:
            canvas.shown, canvas.trip = view.stamp, reply.trip
            was_outdated = view.outcome is Outcome.OUTDATED
            canvas.outdated_at = reply.interaction.created_at if was_outdated else None
        was_win_new = canvas.is_win_new
        with speaking(await self._interpreter.for_board(reply, view)):
            await reply.update(self._boards.card(visit, view, is_celebrating=is_celebrating))
        canvas.painted_at = time.monotonic()
        if was_win_new:
            canvas.is_win_new = False

    def _forget_if_idle(self, message_id: int, canvas: _Canvas, view: View) -> None:
        if canvas.is_busy:
            return
        has_win = canvas.is_win_new or canvas.win_until
        if not (view.seat.mode.terms.shared or has_win or canvas.outdated_at):
            del self._canvases[message_id]
            return
        # These are needed a little longer.
        now = time.monotonic()
        if now - self._swept_at > _REMEMBERED_SECONDS:
            self._swept_at = now
            self._canvases = {
                message_id: kept
                for message_id, kept in self._canvases.items()
                if kept.is_busy or now - kept.painted_at < _REMEMBERED_SECONDS
            }
