"""What a mode's row cannot say: how its games begin, and what they come to."""

import secrets
from dataclasses import dataclass
from typing import NamedTuple

from bot.common.ids import new_id
from bot.db.database import Database, Statement, retrying
from bot.db.erase_guard import guarding_erases
from bot.engine.board import CLASSIC_SIZE
from bot.engine.game import SEED_BYTES, Game
from bot.game import scores, scoring, store
from bot.game.mode_text import ModeText, SharedText
from bot.game.models import Actor, GameSlot, SavedGame
from bot.game.modes import Mode


@dataclass(frozen=True)
class Deal:
    game: Game
    closes_at: int | None = None


@dataclass(frozen=True)
class Placing:
    """The player's place in the server, by their best game of this kind."""

    place: int


class Rival(NamedTuple):
    player_id: int
    name: str
    # In the server's ranking, if that is why they were chosen.
    place: int | None = None


class ModeHooks:
    """This one serves an ordinary game. A feature overrides what its mode does otherwise."""

    text = ModeText()

    def __init__(self, database: Database) -> None:
        self._database = database

    async def deal(self, actor: Actor, slot: GameSlot, size: int) -> Deal:
        return Deal(Game.new(secrets.token_bytes(SEED_BYTES), size))

    async def finish(self, actor: Actor, saved: SavedGame) -> list[Statement]:
        """What follows from a game's last move. It is committed with that move."""
        return []

    async def result(self, actor: Actor, saved: SavedGame) -> object:
        """What a game that has ended came to. Front ends get it, so it must hold no seed."""
        place = await scoring.place(self._database, actor, saved.slot, saved.game.board.size)
        return Placing(place) if place else None

    async def rivals(self, actor: Actor, slot: GameSlot) -> list[Rival]:
        """Whose games of a closed challenge the player may compare theirs with."""
        ladders = slot.mode.terms.ladders
        if actor.guild_id is None or not ladders:
            return []
        best = await scores.page(self._database, actor.guild_id, ladders[0].on(slot.scope), 0, 2)
        return [Rival(each.player_id, each.name, each.place) for each in best]

    async def settle_overdue(self, actor: Actor, guild_id: int) -> None:
        """Awaited before a server's rankings are read or changed."""

    def forget_guild(self, guild_id: int) -> list[Statement]:
        """For a server whose data is being deleted."""
        return []

    async def _deal_once(self, actor: Actor, slot: GameSlot) -> GameSlot:
        """Deal a game at the slot, or keep the one that is there."""

        async def attempt() -> None:
            if await store.load(self._database, slot) is None:
                deal = await self.deal(actor, slot, CLASSIC_SIZE)
                saved = SavedGame(new_id(actor.time), slot, deal.game, closes_at=deal.closes_at)
                await self._database.commit(store.insert(saved, actor.time))

        with guarding_erases():
            await retrying(attempt)
        return slot


class SharedHooks(ModeHooks):
    text = SharedText()


# Each mode has the ordinary ones, until its feature puts its own here.
Hooks = dict[Mode, ModeHooks]


def ordinary_hooks(database: Database) -> Hooks:
    return {mode: (SharedHooks if mode.terms.shared else ModeHooks)(database) for mode in Mode}
