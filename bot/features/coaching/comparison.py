"""A challenge's review: the player's points, move by move, beside a rival's."""

from contextlib import suppress
from dataclasses import dataclass

from bot.coach.comparison import Comparison, compare
from bot.db.database import Database
from bot.features.duels import store as duels
from bot.game import scores
from bot.game import store as games
from bot.game.errors import UnreadableGame
from bot.game.models import Actor, SavedGame


@dataclass(frozen=True, slots=True)
class Rival:
    name: str
    # In the server's ranking, if that is why they were chosen.
    place: int | None
    moves: int
    comparison: Comparison


@dataclass(frozen=True, slots=True)
class ChallengeReview:
    # At the start and after each move.
    tallies: list[int]
    rival: Rival | None


async def _tallies(database: Database, saved: SavedGame) -> list[int]:
    return [game.tally for game in (await games.recording(database, saved)).positions()]


async def _others(
    database: Database, actor: Actor, saved: SavedGame
) -> list[tuple[int | None, str, int | None]]:
    """The id, name and place of the best here in a ranked challenge, or else of a duel's sides."""
    slot = saved.slot
    if not slot.mode.terms.ladders:
        duel = await duels.load(database, slot.scope)
        return [(side.player_id, side.name, None) for side in duel.sides] if duel else []
    if actor.guild_id is None:
        return []
    ladder = slot.mode.terms.ladders[0].on(slot.scope)
    best = await scores.page(database, actor.guild_id, ladder, 0, 2)
    return [(standing.player_id, standing.name, standing.place) for standing in best]


async def challenge_review(database: Database, actor: Actor, saved: SavedGame) -> ChallengeReview:
    mine = await _tallies(database, saved)
    for player_id, name, place in await _others(database, actor, saved):
        if player_id is None or player_id == actor.player_id:
            continue
        # Someone else's damaged game is no reason to refuse this one.
        with suppress(UnreadableGame):
            found = await games.load(database, saved.slot._replace(player_id=player_id))
            if found and found.saved.game.moves:
                theirs = await _tallies(database, found.saved)
                return ChallengeReview(
                    mine, Rival(name, place, len(theirs) - 1, compare(mine, theirs))
                )
    return ChallengeReview(mine, None)
