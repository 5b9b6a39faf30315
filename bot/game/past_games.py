"""Which of a player's games may be looked back on, and how."""

from contextlib import suppress
from typing import NamedTuple

from bot.common.errors import Refusal
from bot.db.database import Database
from bot.engine.board import CLASSIC_SIZE, SIZES
from bot.features.coaching.errors import CoachReason
from bot.game import store as games
from bot.game.errors import UnreadableGame
from bot.game.models import Actor, SavedGame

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


async def recent(database: Database, player_id: int, *, any_size: bool = False) -> list[PastGame]:
    sizes = SIZES if any_size else range(CLASSIC_SIZE, CLASSIC_SIZE + 1)
    return await latest(database, player_id, sizes, _RECENT)


async def own_game(database: Database, actor: Actor, game_id: int) -> PastGame:
    """The way to any game that a player asks to study."""
    past = await one(database, actor.player_id, game_id)
    if past is None:
        raise Refusal(CoachReason.NOT_YOURS)
    if is_open(past.saved, actor.time):
        raise Refusal(CoachReason.STILL_OPEN)
    if not past.saved.game.moves:
        raise Refusal(CoachReason.NO_MOVES)
    return past


class PastGame(NamedTuple):
    saved: SavedGame
    started_at: int


async def one(database: Database, player_id: int, game_id: int) -> PastGame | None:
    rows = await database.fetch(
        "SELECT * FROM games WHERE id = ?1 AND player_id = ?2", game_id, player_id
    )
    return PastGame(games.from_row(rows[0]), rows[0]["started_at"]) if rows else None


async def latest(database: Database, player_id: int, sizes: range, count: int) -> list[PastGame]:
    """Those with a move in them that can still be read, newest first."""
    rows = await database.scan(
        """SELECT * FROM games WHERE id IN
               (SELECT id FROM games
                WHERE player_id = ?1 AND moves > 0 AND damaged = 0 AND size BETWEEN ?2 AND ?3
                ORDER BY id DESC LIMIT ?4)
           ORDER BY id DESC""",
        player_id,
        sizes[0],
        sizes[-1],
        count,
    )
    found = []
    for row in rows:
        with suppress(UnreadableGame):
            found.append(PastGame(games.from_row(row), row["started_at"]))
    return found
