"""What a mode's row cannot say: how its games begin, and what they come to."""

import secrets
from dataclasses import dataclass

from bot.common.ids import new_id
from bot.db.database import Database, Statement, retrying
from bot.db.erase_guard import on_behalf_of
from bot.engine.board import CLASSIC_SIZE
from bot.engine.game import SEED_BYTES, Game
from bot.game import scoring
from bot.game import store as games
from bot.game.models import SavedGame, Seat, Visit


@dataclass(frozen=True)
class Deal:
    game: Game
    closes_at: int | None = None


@dataclass(frozen=True)
class Placing:
    """The player's place in the server, by their best game of this kind."""

    place: int


class Referee:
    """This one serves an ordinary game. A feature overrides what its mode does otherwise."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def deal(self, visit: Visit, seat: Seat, size: int) -> Deal:
        return Deal(Game.new(secrets.token_bytes(SEED_BYTES), size))

    async def finish(self, visit: Visit, saved: SavedGame) -> list[Statement]:
        """What follows from a game's last move. It is committed with that move."""
        return []

    async def verdict(self, visit: Visit, saved: SavedGame) -> object:
        """What a game that has ended came to. Front ends get it, so it must hold no seed."""
        place = await scoring.place(self._database, visit, saved.seat, saved.game.board.size)
        return Placing(place) if place else None

    async def _seat_once(self, visit: Visit, seat: Seat) -> Seat:
        """Deal a game at the seat, or keep the one that is there."""

        async def attempt() -> None:
            if await games.seated(self._database, seat) is None:
                deal = await self.deal(visit, seat, CLASSIC_SIZE)
                saved = SavedGame(new_id(visit.time), seat, deal.game, closes_at=deal.closes_at)
                await self._database.commit(games.insert(saved, visit.time))

        with on_behalf_of(visit.player_id):
            await retrying(attempt)
        return seat
