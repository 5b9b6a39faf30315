"""A challenge's review: the player's points, move by move, beside a rival's."""

from contextlib import suppress
from dataclasses import dataclass

from bot.coach.comparison import Comparison, compare
from bot.db.database import Database
from bot.game import store as games
from bot.game.errors import UnreadableGame
from bot.game.hooks import Rival
from bot.game.models import SavedGame


@dataclass(frozen=True, slots=True)
class RivalGame:
    name: str
    # In the server's ranking, if that is why they were chosen.
    place: int | None
    moves: int
    comparison: Comparison


@dataclass(frozen=True, slots=True)
class ChallengeReview:
    # At the start and after each move.
    tallies: list[int]
    rival: RivalGame | None


async def _tallies(database: Database, saved: SavedGame) -> list[int]:
    return [game.tally for game in (await games.recording(database, saved)).positions()]


async def challenge_review(
    database: Database, saved: SavedGame, rivals: list[Rival]
) -> ChallengeReview:
    mine = await _tallies(database, saved)
    for player_id, name, place in rivals:
        if player_id == saved.slot.player_id:
            continue
        # Someone else's damaged game is no reason to refuse this one.
        with suppress(UnreadableGame):
            found = await games.load(database, saved.slot._replace(player_id=player_id))
            if found and found.saved.game.moves:
                theirs = await _tallies(database, found.saved)
                return ChallengeReview(
                    mine, RivalGame(name, place, len(theirs) - 1, compare(mine, theirs))
                )
    return ChallengeReview(mine, None)
