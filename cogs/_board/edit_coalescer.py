"""Keeping each board's message up with its game, however slow an upload is.

A message has one upload in flight. When it ends, only the newest state is sent. The newest click is
held unanswered until then, so that the picture is its own response; those before it are just
acknowledged.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.game.models import GameSlot
from bot.game.requests import Outcome
from bot.game.state import GameState
from bot.i18n.language import use_language
from cogs._board.message import Boards
from cogs._kit.locales import LocaleResolver
from cogs._kit.reply import Reply, RequestTimes

_WIN_SECONDS = 5
# Discord hands over a click with the message as it is by then, not as the phone showed it. So a
# new position counts as unseen for this long: its way to a phone, a reaction, and the way back.
_UNSEEN_SECONDS = 0.5
# A Discord that answers faster than this is on no network, and has no phone to reach.
_NO_NETWORK = 0.1
_DOUBLE_TAP = timedelta(seconds=0.5)
_REMEMBERED_SECONDS = 60


@dataclass(slots=True)
class _Waiting:
    state: GameState
    # True when its turn has come, and False when a newer click has taken its place.
    turn: asyncio.Future[bool]


@dataclass(slots=True)
class _MessageEdits:
    is_busy: bool = False
    held: _Waiting | None = None
    # The stamp that the latest upload brought, and the request that first carried it.
    shown: int = 0
    request_times: RequestTimes | None = None
    # When the click was made that found the message out of date, if that is what brought it.
    outdated_at: datetime | None = None
    edited_at: float = 0.0
    is_win_new: bool = False
    win_until: int = 0


class EditCoalescer:
    def __init__(
        self,
        boards: Boards,
        locales: LocaleResolver,
        lost: Callable[[GameSlot, int], Awaitable[None]],
    ) -> None:
        """`lost` is told of a message that did not get its newest state."""
        self._boards = boards
        self._locales = locales
        self._lost = lost
        self._messages: dict[int, _MessageEdits] = {}
        self._swept_at = 0.0

    def is_busy(self, message_id: int) -> bool:
        edits = self._messages.get(message_id)
        return edits is not None and edits.is_busy

    def is_unseen(self, message_id: int, clicked_at: float) -> bool:
        """Whether the message's newest position came too late for a click to be aimed at it."""
        edits = self._messages.get(message_id)
        if edits is None or (request_times := edits.request_times) is None:
            return False
        return (
            request_times.seconds > _NO_NETWORK
            and clicked_at < request_times.ended + _UNSEEN_SECONDS
        )

    def is_second_tap(self, message_id: int, reply: Reply) -> bool:
        """Whether a click was aimed at an old board, which the click before it has replaced."""
        edits = self._messages.get(message_id)
        if edits is None or edits.outdated_at is None:
            return False
        is_soon = reply.interaction.created_at - edits.outdated_at < _DOUBLE_TAP
        return is_soon or self.is_unseen(message_id, reply.clicked_at)

    async def show(self, reply: Reply, message_id: int, state: GameState) -> None:
        """Answer a click. Calls must come in the order in which the states were made."""
        edits = self._messages.setdefault(message_id, _MessageEdits())
        edits.is_win_new |= bool(state.last and state.last.just_won)
        # One that changed nothing is held only in case the upload in flight fails.
        is_news = state.outcome is not Outcome.IGNORED or state.typed is not None
        if not (is_news or (edits.is_busy and edits.held is None)):
            self._forget_if_idle(message_id, edits, state)
            await reply.acknowledge()
            return
        if edits.is_busy:
            if edits.held:
                # Otherwise nobody would learn what became of their typed moves.
                state = replace(state, typed=state.typed or edits.held.state.typed)
            if not await self._hold(edits, state):
                await reply.acknowledge()
                return
        edits.is_busy = True
        try:
            if is_news or edits.shown != state.stamp:
                await self._edit(reply, edits, state)
        except Exception:
            edits.shown, edits.request_times, edits.outdated_at = 0, None, None
            if edits.held is None:
                await self._lost(state.slot, message_id)
            raise
        finally:
            held, edits.held = edits.held, None
            edits.is_busy = held is not None and not held.turn.done()
            if held and edits.is_busy:
                held.turn.set_result(True)
            self._forget_if_idle(message_id, edits, state)
        await reply.acknowledge()

    async def _hold(self, edits: _MessageEdits, state: GameState) -> bool:
        if edits.held and not edits.held.turn.done():
            edits.held.turn.set_result(False)
        edits.held = _Waiting(state, asyncio.get_running_loop().create_future())
        return await edits.held.turn

    async def _edit(self, reply: Reply, edits: _MessageEdits, state: GameState) -> None:
        actor = reply.actor
        if edits.is_win_new:
            edits.win_until = actor.time + _WIN_SECONDS
        is_celebrating = state.has_won and actor.time <= edits.win_until
        # A redraw keeps the times, or a crowd's clicks could keep a position unseen for ever.
        if state.stamp != edits.shown:
            edits.shown, edits.request_times = state.stamp, reply.request_times
            was_outdated = state.outcome is Outcome.OUTDATED
            edits.outdated_at = reply.interaction.created_at if was_outdated else None
        was_win_new = edits.is_win_new
        with use_language(await self._locales.for_board(reply, state)):
            await reply.update(self._boards.card(actor, state, is_celebrating=is_celebrating))
        edits.edited_at = time.monotonic()
        if was_win_new:
            edits.is_win_new = False

    def _forget_if_idle(self, message_id: int, edits: _MessageEdits, state: GameState) -> None:
        if edits.is_busy:
            return
        has_win = edits.is_win_new or edits.win_until
        if not (state.slot.mode.terms.shared or has_win or edits.outdated_at):
            del self._messages[message_id]
            return
        # These are needed a little longer.
        now = time.monotonic()
        if now - self._swept_at > _REMEMBERED_SECONDS:
            self._swept_at = now
            self._messages = {
                message_id: kept
                for message_id, kept in self._messages.items()
                if kept.is_busy or now - kept.edited_at < _REMEMBERED_SECONDS
            }
