"""Which of a player's games may be looked back on, and how."""

from contextlib import suppress
from typing import NamedTuple, Self

from bot.common.errors import Refusal
from bot.db.database import Database
from bot.engine.board import CLASSIC_SIZE, SIZES
from bot.engine.rules import Rules
from bot.features.coaching.errors import CoachReason
from bot.game import store as games
from bot.game.errors import UnreadableGame
from bot.game.models import Actor, SavedGame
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


class PastGame(NamedTuple):
    """What a front end may know of one. It has no seed."""

    id: int
    mode: Mode
    size: int
    rules: Rules
    tally: int
    moves: int
    hints: int
    started_at: int
    closes_at: int | None

    @classmethod
    def of(cls, saved: SavedGame) -> Self:
        game = saved.game
        played = (game.board.size, game.rules, game.tally, game.moves, saved.hints)
        return cls(saved.id, saved.slot.mode, *played, saved.started_at, saved.closes_at)


async def own_game(database: Database, actor: Actor, game_id: int) -> SavedGame:
    """The way to any game that a player asks to study."""
    past = await games.of_player(database, actor.player_id, game_id)
    if past is None:
        raise Refusal(CoachReason.NOT_YOURS)
    if is_open(past, actor.time):
        raise Refusal(CoachReason.STILL_OPEN)
    if not past.game.moves:
        raise Refusal(CoachReason.NO_MOVES)
    return past


async def recent(database: Database, player_id: int, *, any_size: bool = False) -> list[SavedGame]:
    """Those with a move in them that can still be read, newest first."""
    sizes = SIZES if any_size else range(CLASSIC_SIZE, CLASSIC_SIZE + 1)
    rows = await database.scan(
        """SELECT * FROM games WHERE id IN
               (SELECT id FROM games
                WHERE player_id = ?1 AND moves > 0 AND damaged = 0 AND size BETWEEN ?2 AND ?3
                ORDER BY id DESC LIMIT ?4)
           ORDER BY id DESC""",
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
