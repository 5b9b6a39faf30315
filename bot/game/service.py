"""Every front end's one way to a game, in any mode: read it, judge the request, save the result."""

from collections.abc import Awaitable, Callable, Sequence

from bot.common.errors import Refusal
from bot.common.ids import new_id
from bot.common.keyed_lock import KeyedLock
from bot.db.database import Database, Statement, retrying
from bot.db.erase_guard import guarding_erases
from bot.engine.board import CLASSIC_SIZE, SIZES, Board, Direction
from bot.engine.game import Game
from bot.game import preferences, removals, store
from bot.game.errors import PlayReason, RankingReason, UnreadableGame
from bot.game.hooks import Hooks
from bot.game.models import RANKED_HINTS, Actor, GameSlot, Mover, SavedGame
from bot.game.modes import Restart
from bot.game.removals import RankStatus
from bot.game.requests import (
    Action,
    Freshness,
    Outcome,
    PlayRequest,
    admit,
    freshness_of,
    is_elsewhere,
    stamp_of,
)
from bot.game.scoring import follow_name, place, scoring
from bot.game.state import GameState, LastMove, PlayResult, Typed

_HINTS = (Action.HINT, Action.HINT_ANYWAY)


def _clicked(saved: SavedGame, request: PlayRequest) -> SavedGame:
    actor = request.actor
    return saved._replace(message_id=request.message_id, click_id=actor.id, clicked_at=actor.time)


def _receipt(request: PlayRequest, saved: SavedGame) -> list[Statement]:
    return [request.receipt(stamp_of(saved))] if request.receipt else []


def _typed(before: Game, after: Game, directions: Sequence[Direction]) -> Typed:
    game, tried = before, 0
    for direction in directions:
        if game.moves == after.moves > before.moves and (game.just_won or game.is_over):
            break
        game, tried = game.move(direction), tried + 1
    played = after.moves - before.moves
    return Typed(played, blocked=tried - played, dropped=len(directions) - tried)


def _would_ask(request: PlayRequest, saved: SavedGame) -> bool:
    if request.action is not Action.ASK_RESTART or saved.game.is_over:
        return False
    # An untouched game has nothing to lose, but the question is where a size is chosen.
    return not saved.is_untouched or (saved.slot.mode.terms.sizes and request.size is None)


def _refuse_banned(slot: GameSlot, rank_status: RankStatus) -> None:
    if rank_status.is_banned and not slot.mode.terms.open_to_banned:
        raise Refusal(RankingReason.BANNED)


class GameService:
    """Plays each slot's requests in the order of the calls. A turn ends at the commit."""

    def __init__(
        self, database: Database, hooks: Hooks, hint: Callable[[Actor, Board], Awaitable[Direction]]
    ) -> None:
        self._database = database
        self._hooks = hooks
        self._ask_coach = hint
        self._turns = KeyedLock()
        # Told of each request that may have changed a game, once it has been saved.
        self.observers: list[Callable[[PlayRequest], None]] = []

    async def open(self, actor: Actor, slot: GameSlot, size: int | None = None) -> GameState:
        """Resume the slot's game, or start one. A different size is a new game."""
        admit(actor, slot)
        with guarding_erases():
            async with self._turns.at(slot):
                return await self._open(actor, slot, size)

    async def look(self, actor: Actor, slot: GameSlot) -> GameState:
        return await self.play(PlayRequest(actor, slot, Action.LOOK))

    async def play(self, request: PlayRequest) -> GameState:
        actor, slot, terms = request.actor, request.slot, request.slot.mode.terms
        # Before the queue, so that a stranger takes no place in it.
        admit(actor, slot)
        if len(request.directions) > 1 and not terms.typing:
            raise Refusal(PlayReason.ONE_AT_A_TIME)
        if request.action in _HINTS and not terms.hint:
            raise Refusal(PlayReason.NO_HINTS)
        turn = self._turns.at(slot)
        request.is_behind |= turn.locked()
        with guarding_erases():
            async with turn:
                # It is asked again after the read. Asking now saves that read in a rush.
                if request.confirm:
                    await request.confirm()
                if request.action is Action.REPLACE and await self._set_aside_if_unreadable(slot):
                    return await self._open(actor, slot, None)
                played = await retrying(lambda: self._attempt(request))
                if request.action is not Action.LOOK:
                    for observe in self.observers:
                        observe(request)
                return await self._state_of(actor, played)

    async def forget_message(self, slot: GameSlot, message_id: int) -> None:
        """The message did not get its picture, so its next request on an old one moves nothing."""
        async with self._turns.at(slot):
            await self._database.commit(store.forget_message(slot, message_id))

    async def place(self, actor: Actor, state: GameState) -> int | None:
        """The player's place in the server, on the first ladder that the game counts in."""
        return await place(self._database, actor, state.slot, state.board.size)

    async def _open(self, actor: Actor, slot: GameSlot, size: int | None) -> GameState:
        request = PlayRequest(actor, slot, Action.ASK_RESTART, size=size)

        async def attempt() -> PlayResult:
            played = await self._find(actor, slot)
            if played is None:
                return await self._deal(request, size or CLASSIC_SIZE)
            if size not in (None, played.saved.game.board.size):
                return await self._restart(request, played)
            if slot.mode.terms.replaces_barred and played.rank_status.is_barred:
                return await self._deal(
                    request, CLASSIC_SIZE, store.retire(played.saved, actor.time)
                )
            if is_elsewhere(played.saved, actor.time, None):
                played.outcome = Outcome.ELSEWHERE
            return played

        return await self._state_of(actor, await retrying(attempt))

    async def _attempt(self, request: PlayRequest) -> PlayResult:
        actor, action = request.actor, request.action
        played = await self._find(actor, request.slot)
        if played is None:
            raise Refusal(self._hooks[request.slot.mode].text.gone)
        saved = played.saved
        # Only a click in chat has the name as it is now.
        if request.message_id:
            await follow_name(self._database, actor, played.rank_status)
        # With two copies of the bot running, Discord hands the same click to both.
        if action in (Action.LOOK, Action.REPLACE) or saved.click_id == actor.id:
            return played
        if saved.is_closed(actor.time):
            return played
        if request.confirm:
            await request.confirm()
        freshness = freshness_of(request, saved)
        if is_elsewhere(saved, actor.time, request.message_id):
            played.outcome = Outcome.ELSEWHERE
        elif freshness is Freshness.OLD:
            played.outcome = Outcome.OUTDATED
            if request.message_id and request.message_id == saved.message_id:
                # Its picture was lost in a crash. A second tap must not pass for a quick run.
                await self._database.commit(store.forget_message(saved.slot, request.message_id))
        elif freshness is Freshness.OTHERS_RUN:
            played.outcome = Outcome.BEATEN
        elif action is Action.MOVE:
            await self._move(request, played)
        elif action is Action.UNDO:
            await self._undo(request, played)
        elif action in _HINTS:
            await self._hint(request, played)
        # A second tap must not end the game that the first one dealt, nor one that ended unseen.
        elif freshness is Freshness.CURRENT or _would_ask(request, saved):
            return await self._restart(request, played)
        return played

    async def _move(self, request: PlayRequest, played: PlayResult) -> None:
        actor, saved, terms = request.actor, played.saved, request.slot.mode.terms
        game = saved.game.play(request.directions)
        if request.is_typed:
            played.typed = _typed(saved.game, game, request.directions)
        if game is saved.game:
            played.outcome = Outcome.IGNORED
            return
        played.outcome, played.last = Outcome.MOVED, LastMove.of(game)
        saved = saved._replace(
            game=game if terms.undo else game.without_undo(),
            peak=max(saved.peak, game.score),
            top_tile=max(saved.top_tile, game.board.largest_tile),
            hint=None,
            mover=Mover(actor.player_id, actor.name, actor.guild_id) if terms.shared else None,
        )
        sequel = await self._hooks[saved.slot.mode].finish(actor, saved) if game.is_over else []
        await self._save(request, played, saved, scoring(actor, saved, played.rank_status), sequel)

    async def _undo(self, request: PlayRequest, played: PlayResult) -> None:
        saved = played.saved
        if not saved.game.can_undo:
            played.outcome = Outcome.IGNORED
            return
        played.outcome = Outcome.UNDONE
        hints = saved.hints + saved.is_studied
        saved = saved._replace(
            game=saved.game.undo(), undos=saved.undos + 1, hints=hints, hint=None
        )
        await self._save(request, played, saved)

    async def _hint(self, request: PlayRequest, played: PlayResult) -> None:
        saved = played.saved
        if saved.hint or saved.game.is_over:
            return
        if saved.hints == RANKED_HINTS and request.action is Action.HINT:
            played.outcome = Outcome.ASKING_HINT
            return
        hint = await self._ask_coach(request.actor, saved.game.board)
        await self._save(request, played, saved._replace(hint=hint, hints=saved.hints + 1))

    async def _save(
        self,
        request: PlayRequest,
        played: PlayResult,
        saved: SavedGame,
        scores: Sequence[Statement] = (),
        sequel: Sequence[Statement] = (),
    ) -> None:
        saved = _clicked(saved, request)
        statements = [*store.update(saved), *scores, *_receipt(request, saved)]
        played.saved = saved._replace(revision=saved.revision + 1)
        if not sequel:
            await self._database.commit_move(*statements)
            return
        await self._database.commit(*statements, *sequel)
        # What followed may have closed the game.
        if after := await self._find(request.actor, saved.slot):
            played.saved = after.saved

    async def _restart(self, request: PlayRequest, played: PlayResult) -> PlayResult:
        saved, restart = played.saved, request.slot.mode.terms.restart
        if restart is Restart.NEVER:
            raise Refusal(PlayReason.ONE_ATTEMPT)
        if restart is Restart.WHEN_OVER and not saved.game.is_over:
            raise Refusal(PlayReason.NOT_OVER)
        if restart is Restart.WHEN_STUCK and (saved.game.is_complete or not saved.game.is_over):
            raise Refusal(PlayReason.NOT_STUCK)
        size = request.size or saved.game.board.size
        if _would_ask(request, saved):
            played.outcome, played.asked_size = Outcome.ASKING, size
            return played
        return await self._deal(request, size, store.retire(saved, request.actor.time))

    async def _deal(self, request: PlayRequest, size: int, *first: Statement) -> PlayResult:
        actor, slot = request.actor, request.slot
        if size not in SIZES:
            raise Refusal(PlayReason.NO_SUCH_SIZE, smallest=SIZES[0], largest=SIZES[-1], size=size)
        if size != CLASSIC_SIZE and not slot.mode.terms.sizes:
            raise Refusal(PlayReason.ONE_SIZE)
        rank_status = await removals.rank_status(self._database, actor.player_id, actor.guild_id)
        _refuse_banned(slot, rank_status)
        deal = await self._hooks[slot.mode].deal(actor, slot, size)
        record = await store.record(self._database, slot, size)
        saved = SavedGame(new_id(actor.time), slot, deal.game, record, deal.closes_at)
        if request.message_id:
            saved = _clicked(saved, request)
        chosen = await preferences.load(self._database, slot.player_id)
        await self._database.commit(
            *first, store.insert(saved, actor.time), *_receipt(request, saved)
        )
        return PlayResult(saved, chosen, rank_status=rank_status)

    async def _set_aside_if_unreadable(self, slot: GameSlot) -> bool:
        if slot.mode.terms.restart is Restart.NEVER:
            raise Refusal(PlayReason.ONE_ATTEMPT)
        try:
            await store.load(self._database, slot)
        except UnreadableGame as damage:
            await self._database.commit(store.set_aside(damage.game_id))
            return True
        return False

    async def _find(self, actor: Actor, slot: GameSlot) -> PlayResult | None:
        found = await store.load(self._database, slot, actor)
        if found is None:
            return None
        _refuse_banned(slot, found.rank_status)
        return PlayResult(found.saved, found.preferences, rank_status=found.rank_status)

    async def _state_of(self, actor: Actor, played: PlayResult) -> GameState:
        saved = played.saved
        if saved.game.is_over or saved.is_closed(actor.time):
            played.result = await self._hooks[saved.slot.mode].result(actor, saved)
        return GameState.of(played, self._hooks[saved.slot.mode].text, actor.time)
