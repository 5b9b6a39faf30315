"""Showing a manager the game behind a ranked score."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from operator import eq

from bot.common.ids import time_of
from bot.db.database import Database
from bot.features.coaching.replays import ReplayService
from bot.features.events import store as events
from bot.features.leaderboard import store
from bot.features.leaderboard.text import title_of
from bot.game.errors import UnreadableGame
from bot.game.ladders import Ladder
from bot.game.models import Actor, SavedGame, Score
from bot.game.scoring import modes_on
from bot.i18n.text import date_at


@dataclass(frozen=True)
class Opening:
    """The longest run of first moves that another player made too."""

    moves: int
    # Who made it: each one's name, if they are ranked in this server.
    players: list[str | None]


@dataclass(frozen=True)
class Inspection:
    """The whole game as it stands, which may have gone on since the score."""

    begun_at: int
    last_click_at: int
    moves: int
    undos: int
    hints: int
    # None if nobody else was dealt these tiles.
    opening: Opening | None
    replay: bytes | None


@dataclass(frozen=True)
class Withheld:
    """Nothing may be shown: until a challenge closes, or else because the game is lost."""

    until: int | None = None


class Inspector:
    def __init__(self, database: Database, replays: ReplayService) -> None:
        self._database = database
        self._replays = replays

    async def titles(self, held: Sequence[Score]) -> dict[Score, str]:
        """Not escaped. Events of one name and day are told apart by the server's count of them."""
        found = {
            score: event
            for score in held
            if score.ladder is Ladder.EVENT
            and (event := await events.load(self._database, score.scope))
        }
        named = {
            score: f"{event.name} · {date_at(time_of(event.id))}" for score, event in found.items()
        }
        uses = Counter(named.values())
        return {score: title_of(score) for score in held} | {
            score: title if uses[title] == 1 else f"{title} · #{found[score].number}"
            for score, title in named.items()
        }

    async def inspect(
        self, actor: Actor, guild_id: int, player_id: int, score: Score, most_bytes: int
    ) -> Inspection | Withheld:
        """With `most_bytes` of 0, no replay is drawn."""
        modes = modes_on(score.ladder)
        # The damaged game is not the manager's, who must not be offered a new one in its place.
        with suppress(UnreadableGame):
            found = await store.scored_game(self._database, player_id, modes, score)
            if found is None:
                return Withheld()
            saved, terms = found.saved, found.saved.slot.mode.terms
            if not saved.may_reveal(terms.replay, actor.time):
                return Withheld(saved.closes_at if saved.is_open_challenge(actor.time) else None)
            return Inspection(
                found.begun_at,
                saved.clicked_at,
                saved.game.moves,
                saved.undos,
                saved.hints,
                await self._opening(saved, guild_id) if terms.same_tiles else None,
                await self._replays.draw(saved, most_bytes) if most_bytes else None,
            )
        return Withheld()

    async def _opening(self, saved: SavedGame, guild_id: int) -> Opening:
        longest = Opening(0, [])
        async for other, name in store.other_games(self._database, saved, guild_id):
            # A challenge is short enough for its row to hold every move.
            moves = sum(takewhile(bool, map(eq, saved.game.recent, other.game.recent)))
            if moves > longest.moves:
                longest = Opening(moves, [name])
            elif moves and moves == longest.moves:
                longest.players.append(name)
        return longest
