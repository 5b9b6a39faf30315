"""A duel. Enum values are stored: never change one."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.engine.board import Board
from bot.engine.rules import Rules

# Kinds of announcement.
DUEL_OFFER, DUEL_RESULT, DUEL_CARD = "duel-offer", "duel", "duel-card"


class DuelState(StrEnum):
    OFFERED = "offered"
    # Declined, withdrawn or never answered.
    DROPPED = "dropped"
    PLAYING = "playing"
    SETTLED = "settled"


class Dropped(StrEnum):
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"


class Duelist(NamedTuple):
    """One side of a duel. The id is gone once they erase their data; no score is a forfeit."""

    player_id: int | None
    name: str
    score: int | None = None


@dataclass(frozen=True, slots=True)
class Duel:
    id: int
    guild_id: int
    challenger: Duelist
    opponent: Duelist
    deadline: int
    rules: Rules
    state: DuelState = DuelState.OFFERED
    # Where it began, and its public card there.
    channel_id: int | None = None
    card_id: int | None = None
    card_locale: str = ""
    dropped: Dropped | None = None

    @property
    def sides(self) -> tuple[Duelist, Duelist]:
        return self.challenger, self.opponent

    @property
    def is_open(self) -> bool:
        return self.state in (DuelState.OFFERED, DuelState.PLAYING)

    @property
    def winner(self) -> Duelist | None:
        if self.challenger.score == self.opponent.score:
            return None
        return max(self.sides, key=lambda side: -1 if side.score is None else side.score)

    def rival_of(self, player_id: int) -> Duelist:
        return self.opponent if self.challenger.player_id == player_id else self.challenger

    def involves(self, player_id: int) -> bool:
        return player_id in (self.challenger.player_id, self.opponent.player_id)


class FinalBoard(NamedTuple):
    board: Board
    score: int
    points: int
    moves: int
