"""Playing a game, in any mode: the one path that every click on a board takes."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.engine.board import CLASSIC_SIZE, SIZES, Direction
from bot.engine.game import SEED_BYTES, Game
from bot.errors import Refusal, UnreadableGame
from bot.records import Duel, Ladder, Mode, Mover, Preferences, SavedGame, Seat, Visit
from bot.services.coach import Coach
from bot.services.daily import Daily, DailyResult
from bot.services.duels import Duels
from bot.store import games, preferences, scores
from bot.store.database import Database, Statement, retrying

# After this long, an old picture means that the new one never arrived.
QUICK_SECONDS = 3
ONE_ATTEMPT = "A challenge has one attempt, and cannot be started again."
HOW_TO_START = {
    Mode.SOLO: "Type `/2048` to play your own game.",
    Mode.DAILY: "Type `/daily` to play today's challenge.",
    Mode.DUEL: "Type `/duel` to challenge someone.",
    Mode.COOP: "Type `/coop` to play this channel's board.",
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
        is_soon = self.was_queued or self.visit.time - saved.clicked_at < QUICK_SECONDS
        return is_soon and self.message_id == saved.message_id


class Outcome(Enum):
    SHOWN = auto()
    MOVED = auto()
    UNDONE = auto()
    # Nothing changed, and the message is right as it is.
    IGNORED = auto()
    # The message showed an old board, so nothing moved.
    OUTDATED = auto()
    # A new game would end this one, and the player has to confirm.
    ASKING = auto()


class Turn(NamedTuple):
    saved: SavedGame
    preferences: Preferences
    outcome: Outcome = Outcome.SHOWN
    asked_size: int = CLASSIC_SIZE
    # What a finished challenge came to.
    result: DailyResult | Duel | None = None


def admit(visit: Visit, seat: Seat) -> None:
    """Refuse anyone who does not belong at the seat."""
    if seat.mode is Mode.COOP:
        if seat != Seat(Mode.COOP, scope=visit.channel_id):
            raise Refusal(f"That board belongs to another channel. {HOW_TO_START[Mode.COOP]}")
    elif seat.player_id != visit.player_id:
        raise Refusal(f"This game is someone else's. {HOW_TO_START[Mode.SOLO]}")


def _ladders(saved: SavedGame) -> list[Ladder]:
    size = saved.game.board.size
    match saved.seat.mode:
        case Mode.SOLO if size != CLASSIC_SIZE:
            return [Ladder.of_size(size)]
        case Mode.SOLO if saved.is_assisted:
            return [Ladder.BEST, Ladder.WEEK]
        case Mode.SOLO:
            return [Ladder.BEST, Ladder.WEEK, Ladder.UNASSISTED]
        case Mode.DAILY:
            return [Ladder.DAILY]
    return []


def _scoring(saved: SavedGame, visit: Visit) -> list[Statement]:
    game = saved.game
    ladders = [ladder.on(visit.day) for ladder in _ladders(saved)]
    if visit.server_id is None or not ladders or not game.score:
        return []
    who = (visit.player_id, visit.server_id)
    return [
        scores.save_name(*who, visit.name),
        scores.offer(*who, ladders, game.score, game.board.largest_tile, visit.id),
    ]


class Play:
    def __init__(self, database: Database, coach: Coach, daily: Daily, duels: Duels) -> None:
        self._database = database
        self._coach = coach
        self._daily = daily
        self._duels = duels

    async def open(self, visit: Visit, seat: Seat, size: int | None = None) -> Turn:
        """Resume a solo or co-op game, or start one. A different size is a new game."""

        async def attempt() -> Turn:
            found = await games.at_seat(self._database, seat)
            if found is None:
                return await self._deal(visit, seat, size or CLASSIC_SIZE)
            turn = Turn(*found)
            if size in (None, turn.saved.game.board.size):
                return turn
            return await self._renew(visit, turn, size, confirmed=False)

        return await retrying(attempt)

    async def look(self, visit: Visit, seat: Seat) -> Turn:
        return await self._with_result(visit, await self._load(visit, seat))

    async def move(self, click: Click, directions: Sequence[Direction]) -> Turn:
        visit, mode = click.visit, click.seat.mode
        if mode is Mode.COOP and len(directions) > 1:
            raise Refusal("A shared board takes one move at a time.")

        async def action(turn: Turn) -> Turn:
            saved = turn.saved
            game = saved.game.play(directions)
            if game is saved.game:
                return turn._replace(outcome=Outcome.IGNORED)
            saved = saved._replace(
                game=game if mode is Mode.SOLO else game.without_undo(),
                peak=max(saved.peak, game.score),
                top_tile=max(saved.top_tile, game.board.largest_tile),
                hint=None,
                mover=Mover(visit.player_id, visit.name, visit.server_id)
                if mode is Mode.COOP
                else None,
            )
            await self._save(click, saved, *_scoring(saved, visit))
            return Turn(saved, turn.preferences, Outcome.MOVED)

        return await self._press(click, action)

    async def undo(self, click: Click) -> Turn:
        async def action(turn: Turn) -> Turn:
            saved = turn.saved
            if not saved.game.can_undo:
                return turn._replace(outcome=Outcome.IGNORED)
            saved = saved._replace(game=saved.game.undo(), undos=saved.undos + 1, hint=None)
            await self._save(click, saved)
            return Turn(saved, turn.preferences, Outcome.UNDONE)

        return await self._press(click, action)

    async def hint(self, click: Click) -> Turn:
        if click.seat.mode is not Mode.SOLO:
            raise Refusal(f"Hints are for your own games only. {HOW_TO_START[Mode.SOLO]}")

        async def action(turn: Turn) -> Turn:
            saved = turn.saved
            if saved.hint or saved.game.is_over:
                return turn
            hint = await self._coach.hint(click.visit, saved.game.board)
            saved = saved._replace(hint=hint, hints=saved.hints + 1)
            await self._save(click, saved)
            return turn._replace(saved=saved)

        return await self._press(click, action)

    async def new_game(self, click: Click, size: int | None = None) -> Turn:
        """Start again, asking first if that ends a game. Giving a `size` is the answer."""

        async def action(turn: Turn) -> Turn:
            same_size = turn.saved.game.board.size
            return await self._renew(click.visit, turn, size or same_size, confirmed=bool(size))

        return await self._press(click, action)

    async def replace_unreadable(self, visit: Visit, seat: Seat) -> Turn:
        if seat.mode not in (Mode.SOLO, Mode.COOP):
            raise Refusal(ONE_ATTEMPT)
        try:
            return await self._load(visit, seat)
        except UnreadableGame as damage:
            await self._database.commit(games.set_aside(damage.game_id))
        return await self.open(visit, seat)

    async def _load(self, visit: Visit, seat: Seat) -> Turn:
        admit(visit, seat)
        found = await games.at_seat(self._database, seat)
        if found is None:
            raise Refusal(f"That game is no longer here. {HOW_TO_START[seat.mode]}")
        return Turn(*found)

    async def _press(self, click: Click, action: Callable[[Turn], Awaitable[Turn]]) -> Turn:
        async def attempt() -> Turn:
            turn = await self._load(click.visit, click.seat)
            saved = turn.saved
            # With two copies of the bot running, Discord hands the same click to both.
            if saved.is_closed(click.visit.time) or saved.click_id == click.visit.id:
                return turn
            if not click.follows_quickly(saved) and not click.shows(saved.game):
                return turn._replace(outcome=Outcome.OUTDATED)
            turn = await action(turn)
            if turn.outcome is Outcome.IGNORED and not click.shows(saved.game):
                # The last picture may never have arrived, so send it again.
                return turn._replace(outcome=Outcome.MOVED)
            return turn

        return await self._with_result(click.visit, await retrying(attempt))

    async def _save(self, click: Click, saved: SavedGame, *also: Statement) -> None:
        visit = click.visit
        saved = saved._replace(
            message_id=click.message_id, click_id=visit.id, clicked_at=visit.time
        )
        await self._database.commit_as_one(*games.update(saved), *also)

    async def _with_result(self, visit: Visit, turn: Turn) -> Turn:
        saved = turn.saved
        if saved.closes_at is None or not (saved.game.is_over or saved.is_closed(visit.time)):
            return turn
        if saved.seat.mode is Mode.DAILY:
            return turn._replace(result=await self._daily.result(visit, saved.seat.scope))
        return turn._replace(result=await self._duels.look(visit, saved.seat.scope))

    async def _renew(self, visit: Visit, turn: Turn, size: int, *, confirmed: bool) -> Turn:
        saved = turn.saved
        if saved.closes_at is not None:
            raise Refusal(ONE_ATTEMPT)
        if saved.seat.mode is Mode.COOP and not saved.game.is_over:
            raise Refusal("This board is everyone's, so it starts again only when it is over.")
        if not (confirmed or saved.game.is_over or saved.is_untouched):
            return turn._replace(outcome=Outcome.ASKING, asked_size=size)
        return await self._deal(visit, saved.seat, size, games.retire(saved))

    async def _deal(self, visit: Visit, seat: Seat, size: int, *first: Statement) -> Turn:
        if size not in SIZES:
            raise Refusal(f"A board's size is from {SIZES[0]} to {SIZES[-1]}, not {size}.")
        game = Game.new(secrets.token_bytes(SEED_BYTES), size)
        saved = SavedGame(visit.id, seat, game, await games.record(self._database, seat, size))
        chosen = await preferences.load(self._database, seat.player_id)
        await self._database.commit(*first, games.insert(saved, visit.time))
        return Turn(saved, chosen)
