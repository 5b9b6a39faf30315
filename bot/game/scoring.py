"""Which rankings a game counts in, and where that leaves its player."""

from bot.common.clock import DAY
from bot.db.database import Database, Statement
from bot.engine.board import CLASSIC_SIZE, SIZES
from bot.game import scores
from bot.game import store as games
from bot.game.ladders import Ladder
from bot.game.models import SavedGame, Seat, Visit
from bot.game.modes import Mode
from bot.game.removals import Footing


def _ladders(mode: Mode, size: int) -> tuple[Ladder, ...]:
    ladders = mode.terms.ladders
    return (Ladder.of_size(size),) if ladders and size != CLASSIC_SIZE else ladders


def modes_on(ladder: Ladder) -> list[Mode]:
    return [
        mode
        for mode in Mode
        for size in (SIZES if mode.terms.sizes else [CLASSIC_SIZE])
        if ladder in _ladders(mode, size)
    ]


def scoring(visit: Visit, saved: SavedGame, footing: Footing) -> list[Statement]:
    """What a move adds to the transaction that saves it."""
    game, seat = saved.game, saved.seat
    statements = _score_here(visit, saved, footing)
    if Ladder.DAILY in seat.mode.terms.ladders:
        # There is one attempt, so every server that ranks it has the same result.
        result = (game.tally, game.board.largest_tile, visit.id)
        ladder = Ladder.DAILY.on(seat.scope)
        statements.append(scores.follow(visit.player_id, visit.server_id, ladder, *result))
    return statements


def _score_here(visit: Visit, saved: SavedGame, footing: Footing) -> list[Statement]:
    game, seat = saved.game, saved.seat
    if visit.server_id is None or footing.is_barred or saved.has_too_many_hints or not game.tally:
        return []
    first_day = footing.first_clicked_at // DAY if footing.first_click_id else visit.day
    ladders = [
        ladder.on(visit.day, seat.scope)
        for ladder in _ladders(seat.mode, game.board.size)
        if not (ladder is Ladder.UNASSISTED and saved.is_assisted)
        # A week ranks the games that were begun in it, and is final once it is over.
        and ladder.on(first_day) == ladder.on(visit.day)
    ]
    if not ladders:
        return []
    who = (visit.player_id, visit.server_id)
    result = (game.tally, game.board.largest_tile, visit.id)
    offer = scores.offer(*who, ladders, *result, first_click_id=footing.first_click_id)
    return [offer] if footing.name else [scores.save_name(*who, visit.name), offer]


async def carry(database: Database, visit: Visit, seat: Seat) -> None:
    """Rank in the visitor's server what they have played of a challenge elsewhere."""
    found = await games.seated(database, seat, visit)
    if found and found.saved.click_id:
        # As of its last move, which is what settles a tie.
        last_move = visit._replace(id=found.saved.click_id)
        if statements := _score_here(last_move, found.saved, found.footing):
            await database.commit(*statements)


async def follow_name(database: Database, visit: Visit, footing: Footing) -> None:
    if visit.server_id is not None and footing.name not in (None, visit.name):
        await database.commit(scores.rename(visit.player_id, visit.server_id, visit.name))


async def place(database: Database, visit: Visit, seat: Seat, size: int) -> int | None:
    """The visitor's place in their server, on the first ladder that such a game counts in."""
    ladders = _ladders(seat.mode, size)
    if visit.server_id is None or not ladders:
        return None
    standing = await scores.standing(
        database, visit.server_id, ladders[0].on(visit.day, seat.scope), visit.player_id
    )
    return standing.place if standing else None
