"""Which rankings a game counts in, and where that leaves its player."""

from bot.engine.board import CLASSIC_SIZE
from bot.modes import Mode
from bot.records import Ladder, SavedGame, Visit
from bot.store import scores
from bot.store.database import Database, Statement

__all__ = ["place", "scoring"]


def _ladders(mode: Mode, size: int) -> tuple[Ladder, ...]:
    ladders = mode.terms.ladders
    return (Ladder.of_size(size),) if ladders and size != CLASSIC_SIZE else ladders


def scoring(visit: Visit, saved: SavedGame) -> list[Statement]:
    """What a move adds to the transaction that saves it."""
    game = saved.game
    ladders = [
        ladder.on(visit.day)
        for ladder in _ladders(saved.seat.mode, game.board.size)
        if not (ladder is Ladder.UNASSISTED and saved.is_assisted)
    ]
    if visit.server_id is None or not ladders or not game.tally:
        return []
    who = (visit.player_id, visit.server_id)
    return [
        scores.save_name(*who, visit.name),
        scores.offer(*who, ladders, game.tally, game.board.largest_tile, visit.id),
    ]


async def place(database: Database, visit: Visit, mode: Mode, size: int) -> int | None:
    """The visitor's place in their server, on the first ladder that such a game counts in."""
    ladders = _ladders(mode, size)
    if visit.server_id is None or not ladders:
        return None
    standing = await scores.standing(
        database, visit.server_id, ladders[0].on(visit.day), visit.player_id
    )
    return standing.place if standing else None
