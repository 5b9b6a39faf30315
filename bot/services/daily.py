"""The daily challenge: one for each UTC day, the same for everyone on this install."""

import secrets
from hashlib import blake2b
from itertools import count
from typing import NamedTuple

from bot.engine.challenge import new_challenge
from bot.engine.game import SEED_BYTES
from bot.errors import Refusal
from bot.records import DAY, Ladder, Mode, SavedGame, Seat, Visit
from bot.services.referee import Deal, Referee
from bot.store import games, history, meta, scores
from bot.store.database import retrying

SECRET = "daily_secret"


class DailyResult(NamedTuple):
    day: int
    score: int
    moves: int
    # In the server that it is seen from, if its final score was made there.
    place: int | None
    streak: int


def streak(days: set[int], day: int) -> int:
    """The days played in a row up to `day`. That day itself may be still to play."""
    last = day if day in days else day - 1
    return next(length for length in count() if last - length not in days)


class Daily(Referee):
    async def enter(self, visit: Visit) -> Seat:
        """The player's seat for today, with their one attempt on it."""
        return await self._seat_once(visit, Seat(Mode.DAILY, visit.player_id, visit.day))

    async def deal(self, visit: Visit, seat: Seat, size: int) -> Deal:
        secret = await retrying(self._secret)
        seed = blake2b(visit.day.to_bytes(8), key=secret, digest_size=SEED_BYTES).digest()
        return Deal(new_challenge(seed), closes_at=(visit.day + 1) * DAY)

    async def verdict(self, visit: Visit, saved: SavedGame) -> DailyResult:
        return await self.result(visit, saved.seat.scope)

    async def result(self, visit: Visit, day: int) -> DailyResult:
        found = await games.at_seat(self._database, Seat(Mode.DAILY, visit.player_id, day))
        if found is None or not (found[0].game.is_over or found[0].is_closed(visit.time)):
            raise Refusal("You have not finished that challenge. Type `/daily` to play today's.")
        game = found[0].game
        standing = None
        if visit.server_id is not None:
            standing = await scores.standing(
                self._database, visit.server_id, Ladder.DAILY.on(day), visit.player_id
            )
        days = await history.daily_days(self._database, visit.player_id)
        place = standing.place if standing and standing.score == game.score else None
        return DailyResult(day, game.score, game.moves, place, streak(days, day))

    async def _secret(self) -> bytes:
        secret = await meta.get(self._database, SECRET)
        if secret is None:
            secret = secrets.token_hex(32)
            await self._database.commit(meta.swap(SECRET, None, secret))
        return bytes.fromhex(secret)
