"""What a mode's row cannot say: how its games begin, and what they come to."""

import secrets
from dataclasses import dataclass

from bot.common.ids import new_id
from bot.db.database import Database, Statement, retrying
from bot.db.erase_guard import guarding_erases
from bot.engine.board import CLASSIC_SIZE
from bot.engine.game import SEED_BYTES, Game
from bot.game import scoring
from bot.game import store as games
from bot.game.models import Actor, GameSlot, SavedGame


@dataclass(frozen=True)
class Deal:
    game: Game
    closes_at: int | None = None


@dataclass(frozen=True)
class Placing:
    """The player's place in the server, by their best game of this kind."""

    place: int


class ModeHooks:
    """This one serves an ordinary game. A feature overrides what its mode does otherwise."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def deal(self, actor: Actor, slot: GameSlot, size: int) -> Deal:
        return Deal(Game.new(secrets.token_bytes(SEED_BYTES), size))

    async def finish(self, actor: Actor, saved: SavedGame) -> list[Statement]:
        """What follows from a game's last move. It is committed with that move."""
        return []

    async def verdict(self, actor: Actor, saved: SavedGame) -> object:
        """What a game that has ended came to. Front ends get it, so it must hold no seed."""
        place = await scoring.place(self._database, actor, saved.slot, saved.game.board.size)
        return Placing(place) if place else None

    async def _deal_once(self, actor: Actor, slot: GameSlot) -> GameSlot:
        """Deal a game at the slot, or keep the one that is there."""

        async def attempt() -> None:
            if await games.load(self._database, slot) is None:
                deal = await self.deal(actor, slot, CLASSIC_SIZE)
                saved = SavedGame(new_id(actor.time), slot, deal.game, closes_at=deal.closes_at)
                await self._database.commit(games.insert(saved, actor.time))

        with guarding_erases(actor.player_id):
            await retrying(attempt)
        return slot
