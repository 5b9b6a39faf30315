"""The released way to play, by clicks and turns. Front ends use `bot.services.core`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

from bot.engine.board import CLASSIC_SIZE, Direction
from bot.engine.game import Game
from bot.records import Duel, Mode, Preferences, SavedGame, Seat, Visit
from bot.services.coach import Coach
from bot.services.daily import Daily, DailyResult
from bot.services.dealer import Dealer
from bot.services.duels import Duels
from bot.services.gestures import QUICK_SECONDS as QUICK_SECONDS
from bot.services.gestures import Act, Gesture, Position, follows_quickly
from bot.services.gestures import Outcome as Outcome
from bot.services.gestures import admit as admit
from bot.services.view import LastMove, Step, View
from bot.store.database import Database
from bot.words.refusals.play import PlayReason, gone

ONE_ATTEMPT: str = PlayReason.ONE_ATTEMPT.value
HOW_TO_START: dict[Mode, str] = {mode: gone(mode).value.partition(". ")[2] for mode in Mode}

_NEAREST_RELEASED = {
    Outcome.BEATEN: Outcome.OUTDATED,
    Outcome.ELSEWHERE: Outcome.OUTDATED,
}


class Click(NamedTuple):
    """A press on a board's message. `shows` tells whether that message shows a given position."""

    visit: Visit
    seat: Seat
    message_id: int
    shows: Callable[[Game], bool]
    # Whether it came while an earlier click was still being answered.
    was_queued: bool = False

    def follows_quickly(self, saved: SavedGame) -> bool:
        """Whether it is one of a run of clicks, and so counts although its picture is old."""
        return follows_quickly(_gesture(self, Act.LOOK), saved)


class Turn(NamedTuple):
    saved: SavedGame
    preferences: Preferences
    outcome: Outcome = Outcome.SHOWN
    asked_size: int = CLASSIC_SIZE
    # What a finished challenge came to.
    result: DailyResult | Duel | None = None

    def view(self, now: int) -> View:
        game = self.saved.game
        step = Step(self.saved, self.preferences, self.outcome, asked_size=self.asked_size)
        step.result = self.result
        if self.outcome is Outcome.MOVED and game.recent:
            step.last = LastMove.of(game)
        return View.of(step, now)


def _gesture(
    click: Click, act: Act, directions: Sequence[Direction] = (), size: int | None = None
) -> Gesture:
    # The position that the dealer asks about is the game itself.
    shows = cast(Callable[[Position], bool], click.shows)
    visit, seat, message_id, _, was_queued = click
    return Gesture(
        visit, seat, act, shows, directions, size=size, message_id=message_id, is_behind=was_queued
    )


class Play:
    def __init__(self, database: Database, coach: Coach, daily: Daily, duels: Duels) -> None:
        self._dealer = Dealer(database, coach, {Mode.DAILY: daily, Mode.DUEL: duels})
        self._daily = daily
        self._duels = duels

    async def open(self, visit: Visit, seat: Seat, size: int | None = None) -> Turn:
        """Resume a solo or co-op game, or start one. A different size is a new game."""
        step = await self._dealer.open(visit, seat, size)
        if step.outcome is Outcome.ELSEWHERE:
            step.outcome = Outcome.SHOWN
        return await self._turn(visit, step)

    async def look(self, visit: Visit, seat: Seat) -> Turn:
        return await self._turn(visit, await self._dealer.play(Gesture(visit, seat, Act.LOOK)))

    async def move(self, click: Click, directions: Sequence[Direction]) -> Turn:
        return await self._press(click, _gesture(click, Act.MOVE, directions))

    async def undo(self, click: Click) -> Turn:
        return await self._press(click, _gesture(click, Act.UNDO))

    async def hint(self, click: Click) -> Turn:
        return await self._press(click, _gesture(click, Act.HINT))

    async def new_game(self, click: Click, size: int | None = None) -> Turn:
        """Start again, asking first if that ends a game. Giving a `size` is the answer."""
        act = Act.START_OVER if size else Act.RESTART
        return await self._press(click, _gesture(click, act, size=size))

    async def replace_unreadable(self, visit: Visit, seat: Seat) -> Turn:
        return await self._turn(visit, await self._dealer.play(Gesture(visit, seat, Act.REPLACE)))

    async def _press(self, click: Click, gesture: Gesture) -> Turn:
        step = await self._dealer.play(gesture)
        if step.outcome is Outcome.IGNORED and not click.shows(step.saved.game):
            # The last picture may never have arrived, so send it again.
            step.outcome = Outcome.MOVED
        return await self._turn(click.visit, step)

    async def _turn(self, visit: Visit, step: Step) -> Turn:
        seat = step.saved.seat
        result: DailyResult | Duel | None = None
        if step.result and seat.mode is Mode.DAILY:
            result = await self._daily.result(visit, seat.scope)
        elif step.result and seat.mode is Mode.DUEL:
            result = await self._duels.look(visit, seat.scope)
        outcome = _NEAREST_RELEASED.get(step.outcome, step.outcome)
        return Turn(step.saved, step.preferences, outcome, step.asked_size, result)
