"""Which of a player's games may be looked back on, and how."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple, Self

from bot.common.errors import Refusal
from bot.db.database import Database
from bot.engine.board import CLASSIC_SIZE, SIZES
from bot.engine.rules import Rules
from bot.features.coaching.errors import CoachReason
from bot.game import store as games
from bot.game.errors import UnreadableGame
from bot.game.models import Actor, GameSlot, SavedGame
from bot.game.modes import Mode

_RECENT = 100


def has_ended(saved: SavedGame, now: int) -> bool:
    return not saved.live or saved.game.is_over or saved.is_closed(now)


def is_open(saved: SavedGame, now: int) -> bool:
    """Whether its mode still keeps it from being studied."""
    return not saved.may_reveal(saved.slot.mode.terms.replay, now)


def may_review(saved: SavedGame, now: int) -> bool:
    return has_ended(saved, now) and not is_open(saved, now)


def is_endless(saved: SavedGame) -> bool:
    """The network values the ordinary score with no end in sight, and can judge nothing else."""
    return saved.game.move_limit is None and not saved.game.rules.has_points


def _ended_at(saved: SavedGame) -> int:
    """The time of its last move, unless it was given up for a new game."""
    given_up_at = None if saved.game.is_over else saved.replaced_at
    return given_up_at or saved.clicked_at or saved.started_at


class PastGame(NamedTuple):
    """What a front end may know of one. It has no seed."""

    id: int
    slot: GameSlot
    size: int
    rules: Rules
    tally: int
    moves: int
    hints: int
    # For one that is still being played, when it last was.
    ended_at: int
    closes_at: int | None
    has_ended: bool
    is_open: bool
    can_undo: bool

    @classmethod
    def of(cls, saved: SavedGame, now: int) -> Self:
        game = saved.game
        played = (game.board.size, game.rules, game.tally, game.moves, saved.hints)
        standing = (has_ended(saved, now), is_open(saved, now), game.can_undo)
        return cls(saved.id, saved.slot, *played, _ended_at(saved), saved.closes_at, *standing)

    @property
    def may_review(self) -> bool:
        return self.has_ended and not self.is_open


async def recent(database: Database, player_id: int, *, any_size: bool = False) -> list[SavedGame]:
    """Those with a move in them that can still be read, the last to end first."""
    sizes = SIZES if any_size else range(CLASSIC_SIZE, CLASSIC_SIZE + 1)
    order = """ORDER BY COALESCE(CASE WHEN is_over = 0 THEN replaced_at END,
        NULLIF(clicked_at, 0), started_at) DESC, COALESCE(click_id, id) DESC"""
    rows = await database.scan(
        f"""SELECT * FROM games WHERE id IN
                (SELECT id FROM games
                 WHERE player_id = ?1 AND moves > 0 AND damaged = 0 AND size BETWEEN ?2 AND ?3
                 {order} LIMIT ?4)
            {order}""",
        player_id,
        sizes[0],
        sizes[-1],
        _RECENT,
    )
    found = []
    for row in rows:
        with suppress(UnreadableGame):
            found.append(games.from_row(row))
    return found


class PastGames:
    def __init__(self, database: Database, has_erased: Callable[[int], Awaitable[bool]]) -> None:
        self._database = database
        self._has_erased = has_erased

    async def listed(self, actor: Actor) -> list[PastGame]:
        found = await recent(self._database, actor.player_id, any_size=True)
        return [PastGame.of(saved, actor.time) for saved in found]

    async def own(self, actor: Actor, game_id: int) -> SavedGame:
        """The way to any game that a player asks to study."""
        past = await games.of_player(self._database, actor.player_id, game_id)
        if past is None:
            is_gone = await self.slot_of(game_id) is None
            is_erased = is_gone and await self._has_erased(actor.player_id)
            raise Refusal(CoachReason.ERASED if is_erased else CoachReason.NOT_YOURS)
        if is_open(past, actor.time):
            raise Refusal(CoachReason.STILL_OPEN)
        if not past.game.moves:
            raise Refusal(CoachReason.NO_MOVES)
        return past

    async def in_challenge(self, actor: Actor, mode: Mode, scope: int) -> int:
        """The id of the player's own game in a challenge. In a race, their last with a move."""
        tries = await self._database.fetch(
            """SELECT id, moves FROM games WHERE mode = ?1 AND player_id = ?2 AND scope = ?3
               ORDER BY id DESC""",
            mode,
            actor.player_id,
            scope,
        )
        for game_id, moves in tries:
            if moves:
                return int(game_id)
        is_erased = not tries and await self._has_erased(actor.player_id)
        raise Refusal(CoachReason.NOT_KEPT if is_erased else CoachReason.NOT_PLAYED)

    async def slot_of(self, game_id: int) -> GameSlot | None:
        sql = "SELECT mode, player_id, scope FROM games WHERE id = ?1"
        for mode, player_id, scope in await self._database.fetch(sql, game_id):
            return GameSlot(Mode(mode), player_id, scope)
        return None
