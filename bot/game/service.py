"""Every front end's one way to a game, in any mode: read it, judge the gesture, save the result."""

from collections.abc import Mapping, Sequence

from bot.common.errors import Refusal
from bot.common.ids import new_id
from bot.common.keyed_lock import Turns
from bot.db.database import Database, Statement, retrying
from bot.db.erase_guard import on_behalf_of
from bot.engine.board import CLASSIC_SIZE, SIZES, Direction
from bot.engine.game import Game
from bot.features.coaching.service import Coach
from bot.game import preferences, removals
from bot.game import store as games
from bot.game.errors import PlayReason, RankingReason, UnreadableGame, gone
from bot.game.hooks import Referee
from bot.game.models import RANKED_HINTS, Mover, SavedGame, Seat, Visit
from bot.game.modes import Mode, Restart
from bot.game.removals import Footing
from bot.game.requests import Act, Gesture, Outcome, Sight, admit, is_elsewhere, sight_of
from bot.game.scoring import follow_name, place, scoring
from bot.game.state import LastMove, Step, Typed, View

_HINTS = (Act.HINT, Act.HINT_ANYWAY)


def _clicked(saved: SavedGame, gesture: Gesture) -> SavedGame:
    visit = gesture.visit
    return saved._replace(message_id=gesture.message_id, click_id=visit.id, clicked_at=visit.time)


def _typed(before: Game, after: Game, directions: Sequence[Direction]) -> Typed:
    game, tried = before, 0
    for direction in directions:
        if game.moves == after.moves > before.moves and (game.just_won or game.is_over):
            break
        game, tried = game.move(direction), tried + 1
    played = after.moves - before.moves
    return Typed(played, blocked=tried - played, dropped=len(directions) - tried)


def _would_ask(gesture: Gesture, saved: SavedGame) -> bool:
    if gesture.act is not Act.RESTART or saved.game.is_over:
        return False
    # An untouched game has nothing to lose, but the question is where a size is chosen.
    return not saved.is_untouched or (saved.seat.mode.terms.sizes and gesture.size is None)


def _refuse_banned(seat: Seat, footing: Footing) -> None:
    if footing.is_banned and not seat.mode.terms.open_to_banned:
        raise Refusal(RankingReason.BANNED)


class Core:
    """Plays each seat's gestures in the order of the calls. A turn ends at the commit."""

    def __init__(self, database: Database, coach: Coach, referees: Mapping[Mode, Referee]) -> None:
        self._database = database
        self._coach = coach
        self._referees = referees
        self._ordinary = Referee(database)
        self._turns = Turns()

    async def open(self, visit: Visit, seat: Seat, size: int | None = None) -> View:
        """Resume the seat's game, or start one. A different size is a new game."""
        admit(visit, seat)
        with on_behalf_of(visit.player_id):
            async with self._turns.at(seat):
                return await self._open(visit, seat, size)

    async def look(self, visit: Visit, seat: Seat) -> View:
        return await self.play(Gesture(visit, seat, Act.LOOK))

    async def play(self, gesture: Gesture) -> View:
        visit, seat, terms = gesture.visit, gesture.seat, gesture.seat.mode.terms
        # Before the queue, so that a stranger takes no place in it.
        admit(visit, seat)
        if len(gesture.directions) > 1 and not terms.typing:
            raise Refusal(PlayReason.ONE_AT_A_TIME)
        if gesture.act in _HINTS and not terms.hint:
            raise Refusal(PlayReason.NO_HINTS)
        turn = self._turns.at(seat)
        gesture.is_behind |= turn.locked()
        with on_behalf_of(visit.player_id):
            async with turn:
                # It is asked again after the read. Asking now saves that read in a rush.
                if gesture.confirm:
                    await gesture.confirm()
                if gesture.act is Act.REPLACE and await self._set_aside_if_unreadable(seat):
                    return await self._open(visit, seat, None)
                return await self._judged(visit, await retrying(lambda: self._attempt(gesture)))

    async def end_run(self, seat: Seat, message_id: int) -> None:
        """The message did not get its picture, so its next gesture on an old one moves nothing."""
        async with self._turns.at(seat):
            await self._database.commit(games.forget_message(seat, message_id))

    async def place(self, visit: Visit, view: View) -> int | None:
        """The player's place in the server, on the first ladder that the game counts in."""
        return await place(self._database, visit, view.seat, view.board.size)

    async def _open(self, visit: Visit, seat: Seat, size: int | None) -> View:
        gesture = Gesture(visit, seat, Act.RESTART, size=size)

        async def attempt() -> Step:
            step = await self._find(visit, seat)
            if step is None:
                return await self._deal(gesture, size or CLASSIC_SIZE)
            if size not in (None, step.saved.game.board.size):
                return await self._restart(gesture, step)
            if seat.mode.terms.replaces_barred and step.footing.is_barred:
                return await self._deal(gesture, CLASSIC_SIZE, games.retire(step.saved))
            if is_elsewhere(step.saved, visit.time, None):
                step.outcome = Outcome.ELSEWHERE
            return step

        return await self._judged(visit, await retrying(attempt))

    async def _attempt(self, gesture: Gesture) -> Step:
        visit, act = gesture.visit, gesture.act
        step = await self._find(visit, gesture.seat)
        if step is None:
            raise Refusal(gone(gesture.seat.mode))
        saved = step.saved
        # Only a click in chat has the name as it is now.
        if gesture.message_id:
            await follow_name(self._database, visit, step.footing)
        # With two copies of the bot running, Discord hands the same click to both.
        if act in (Act.LOOK, Act.REPLACE) or saved.click_id == visit.id:
            return step
        if saved.is_closed(visit.time):
            return step
        if gesture.confirm:
            await gesture.confirm()
        sight = sight_of(gesture, saved)
        if is_elsewhere(saved, visit.time, gesture.message_id):
            step.outcome = Outcome.ELSEWHERE
        elif sight is Sight.OLD:
            step.outcome = Outcome.OUTDATED
            if gesture.message_id and gesture.message_id == saved.message_id:
                # Its picture was lost in a crash. A second tap must not pass for a quick run.
                await self._database.commit(games.forget_message(saved.seat, gesture.message_id))
        elif sight is Sight.OTHERS_RUN:
            step.outcome = Outcome.BEATEN
        elif act is Act.MOVE:
            await self._move(gesture, step)
        elif act is Act.UNDO:
            await self._undo(gesture, step)
        elif act in _HINTS:
            await self._hint(gesture, step)
        # A second tap must not end the game that the first one dealt, nor one that ended unseen.
        elif sight is Sight.CURRENT or _would_ask(gesture, saved):
            return await self._restart(gesture, step)
        return step

    async def _move(self, gesture: Gesture, step: Step) -> None:
        visit, saved, terms = gesture.visit, step.saved, gesture.seat.mode.terms
        game = saved.game.play(gesture.directions)
        if gesture.is_typed:
            step.typed = _typed(saved.game, game, gesture.directions)
        if game is saved.game:
            step.outcome = Outcome.IGNORED
            return
        step.outcome, step.last = Outcome.MOVED, LastMove.of(game)
        saved = saved._replace(
            game=game if terms.undo else game.without_undo(),
            peak=max(saved.peak, game.score),
            top_tile=max(saved.top_tile, game.board.largest_tile),
            hint=None,
            mover=Mover(visit.player_id, visit.name, visit.server_id) if terms.shared else None,
        )
        sequel = await self._referee(saved.seat).finish(visit, saved) if game.is_over else []
        await self._save(gesture, step, saved, scoring(visit, saved, step.footing), sequel)

    async def _undo(self, gesture: Gesture, step: Step) -> None:
        saved = step.saved
        if not saved.game.can_undo:
            step.outcome = Outcome.IGNORED
            return
        step.outcome = Outcome.UNDONE
        saved = saved._replace(game=saved.game.undo(), undos=saved.undos + 1, hint=None)
        await self._save(gesture, step, saved)

    async def _hint(self, gesture: Gesture, step: Step) -> None:
        saved = step.saved
        if saved.hint or saved.game.is_over:
            return
        if saved.hints == RANKED_HINTS and gesture.act is Act.HINT:
            step.outcome = Outcome.ASKING_HINT
            return
        hint = await self._coach.hint(gesture.visit, saved.game.board)
        await self._save(gesture, step, saved._replace(hint=hint, hints=saved.hints + 1))

    async def _save(
        self,
        gesture: Gesture,
        step: Step,
        saved: SavedGame,
        scores: Sequence[Statement] = (),
        sequel: Sequence[Statement] = (),
    ) -> None:
        saved = _clicked(saved, gesture)
        statements = [*games.update(saved), *scores]
        step.saved = saved._replace(revision=saved.revision + 1)
        if not sequel:
            await self._database.commit_as_one(*statements)
            return
        await self._database.commit(*statements, *sequel)
        # What followed may have closed the game.
        if after := await self._find(gesture.visit, saved.seat):
            step.saved = after.saved

    async def _restart(self, gesture: Gesture, step: Step) -> Step:
        saved, restart = step.saved, gesture.seat.mode.terms.restart
        if restart is Restart.NEVER:
            raise Refusal(PlayReason.ONE_ATTEMPT)
        if restart is Restart.WHEN_OVER and not saved.game.is_over:
            raise Refusal(PlayReason.NOT_OVER)
        size = gesture.size or saved.game.board.size
        if _would_ask(gesture, saved):
            step.outcome, step.asked_size = Outcome.ASKING, size
            return step
        return await self._deal(gesture, size, games.retire(saved))

    async def _deal(self, gesture: Gesture, size: int, *first: Statement) -> Step:
        visit, seat = gesture.visit, gesture.seat
        if size not in SIZES:
            raise Refusal(PlayReason.NO_SUCH_SIZE, smallest=SIZES[0], largest=SIZES[-1], size=size)
        if size != CLASSIC_SIZE and not seat.mode.terms.sizes:
            raise Refusal(PlayReason.ONE_SIZE)
        footing = await removals.footing(self._database, visit.player_id, visit.server_id)
        _refuse_banned(seat, footing)
        deal = await self._referee(seat).deal(visit, seat, size)
        record = await games.record(self._database, seat, size)
        saved = SavedGame(new_id(visit.time), seat, deal.game, record, deal.closes_at)
        if gesture.message_id:
            saved = _clicked(saved, gesture)
        chosen = await preferences.load(self._database, seat.player_id)
        await self._database.commit(*first, games.insert(saved, visit.time))
        return Step(saved, chosen, footing=footing)

    async def _set_aside_if_unreadable(self, seat: Seat) -> bool:
        if seat.mode.terms.restart is Restart.NEVER:
            raise Refusal(PlayReason.ONE_ATTEMPT)
        try:
            await games.seated(self._database, seat)
        except UnreadableGame as damage:
            await self._database.commit(games.set_aside(damage.game_id))
            return True
        return False

    async def _find(self, visit: Visit, seat: Seat) -> Step | None:
        found = await games.seated(self._database, seat, visit)
        if found is None:
            return None
        _refuse_banned(seat, found.footing)
        return Step(found.saved, found.preferences, footing=found.footing)

    async def _judged(self, visit: Visit, step: Step) -> View:
        saved = step.saved
        if saved.game.is_over or saved.is_closed(visit.time):
            step.result = await self._referee(saved.seat).verdict(visit, saved)
        return View.of(step, visit.time)

    def _referee(self, seat: Seat) -> Referee:
        return self._referees.get(seat.mode, self._ordinary)
