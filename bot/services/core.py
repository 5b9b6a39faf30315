"""The play core: every front end's one way to a game. Gestures go in, and views come out."""

from bot.errands import on_behalf_of
from bot.modes import Mode
from bot.records import Seat, Visit
from bot.services import scoring
from bot.services.coach import Coach
from bot.services.dealer import Dealer
from bot.services.gestures import Act, Gesture, admit
from bot.services.referee import Referee
from bot.services.turns import Turns
from bot.services.view import View
from bot.store import games
from bot.store.database import Database

__all__ = ["Core"]


class Core:
    """Plays each seat's gestures in the order of the calls. A turn ends at the commit."""

    def __init__(self, database: Database, coach: Coach, referees: dict[Mode, Referee]) -> None:
        self._database = database
        self._dealer = Dealer(database, coach, referees)
        self._turns = Turns()

    async def open(self, visit: Visit, seat: Seat, size: int | None = None) -> View:
        """Resume the seat's game, or start one. A different size is a new game."""
        admit(visit, seat)
        with on_behalf_of(visit.player_id):
            async with self._turns.at(seat):
                return View.of(await self._dealer.open(visit, seat, size), visit.time)

    async def look(self, visit: Visit, seat: Seat) -> View:
        return await self.play(Gesture(visit, seat, Act.LOOK))

    async def play(self, gesture: Gesture) -> View:
        # Before the queue, so that a stranger takes no place in it.
        admit(gesture.visit, gesture.seat)
        turn = self._turns.at(gesture.seat)
        gesture.is_behind |= turn.locked()
        with on_behalf_of(gesture.visit.player_id):
            async with turn:
                # The dealer asks again after its read. Asking now saves that read in a rush.
                if gesture.confirm:
                    await gesture.confirm()
                return View.of(await self._dealer.play(gesture), gesture.visit.time)

    async def end_run(self, seat: Seat, message_id: int) -> None:
        """The message did not get its picture, so its next gesture on an old one moves nothing."""
        async with self._turns.at(seat):
            await self._database.commit(games.forget_message(seat, message_id))

    async def place(self, visit: Visit, view: View) -> int | None:
        """The player's place in the server, on the first ladder that the game counts in."""
        seat = view.seat
        return await scoring.place(self._database, visit, seat.mode, view.board.size, seat.scope)
