"""A race. Its phase comes from the clock, so nothing has to happen on time."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.common.clock import DAY, TOKEN_SECONDS
from bot.common.ids import time_of
from bot.engine.board import Board
from bot.engine.rules import Rules

# A kind of announcement, whose subject is a game night's race.
RACE_LOBBY = "race-lobby"

MOST_RACERS = 25
LOBBY_SECONDS = 120
COUNTDOWN_SECONDS = 6
# What the others have left, once someone has made the tile.
LAST_SECONDS = 60
# Each goal's limit. With the lobby, it has to end while the card's token lasts.
MINUTES = {
    Rules.TO_256: 5,
    Rules.TO_512: 8,
    Rules.TO_1024: 12,
    Rules.TO_2048: 12,
    Rules.CLEAR_BOARD: 3,
}


class RaceState(StrEnum):
    """Stored: never change a value."""

    # It lapses, unless it is started or someone other than its host joins.
    ALONE = "alone"
    ON = "on"
    CANCELLED = "cancelled"


class Phase(Enum):
    LOBBY = auto()
    COUNTDOWN = auto()
    RUNNING = auto()
    FINISHED = auto()
    LAPSED = auto()
    CANCELLED = auto()

    @property
    def is_before_start(self) -> bool:
        return self in (Phase.LOBBY, Phase.COUNTDOWN)

    @property
    def has_ended(self) -> bool:
        return self in (Phase.FINISHED, Phase.LAPSED, Phase.CANCELLED)


class Racer(NamedTuple):
    player_id: int
    name: str
    # The id of the click with which they joined.
    joined: int
    is_host: bool = False
    # Racers who are level share one.
    place: int = 0
    tile: int = 0
    # Points if the race is for points, and otherwise the score.
    tally: int = 0
    moves: int = 0
    # From the start to their finish.
    tenths: int | None = None
    board: Board | None = None
    allows_watchers: bool = True


@dataclass(frozen=True, slots=True)
class Race:
    id: int
    # 0 outside a server.
    guild_id: int
    channel_id: int
    rules: Rules
    state: RaceState
    opens_at: int
    ends_at: int
    # In place order.
    racers: tuple[Racer, ...]
    # Whether its places are final, and its channel is free.
    is_settled: bool = False
    revision: int = 0
    card_id: int | None = None
    # A game night's. It has no host, and starts at its time.
    is_planned: bool = False

    @property
    def countdown_at(self) -> int:
        return self.opens_at - COUNTDOWN_SECONDS

    @property
    def has_everyone_finished(self) -> bool:
        return all(racer.tenths is not None for racer in self.racers)

    @property
    def winners(self) -> list[Racer]:
        """Those who would win if it ended now. A time trial has none."""
        leaders = [racer for racer in self.racers if racer.place == 1 and self.has_result(racer)]
        return leaders if len(self.racers) > 1 else []

    def phase(self, now: float) -> Phase:
        if self.state is RaceState.CANCELLED:
            return Phase.CANCELLED
        if now < self.countdown_at and not self.is_settled:
            return Phase.LOBBY
        if self.state is RaceState.ALONE:
            return Phase.LAPSED
        if self.is_settled or now >= self.ends_at or self.has_everyone_finished:
            return Phase.FINISHED
        return Phase.COUNTDOWN if now < self.opens_at else Phase.RUNNING

    def racer(self, player_id: int) -> Racer | None:
        return next((racer for racer in self.racers if racer.player_id == player_id), None)

    def has_result(self, racer: Racer) -> bool:
        """Points count however few the moves, but a tile has to be made."""
        return racer.tally > 0 if self.rules.has_points else racer.tenths is not None

    def as_seen_at(self, now: float) -> "Race":
        """In a race for points, moves could be copied, so boards are secret until the end."""
        phase = self.phase(now)
        if phase is Phase.FINISHED or (phase is Phase.RUNNING and not self.rules.has_points):
            return self
        return replace(self, racers=tuple(racer._replace(board=None) for racer in self.racers))


def ranked(rules: Rules, racers: Sequence[Racer]) -> list[Racer]:
    """The racers with their places. In a race for points, speed breaks no tie."""

    def behind(racer: Racer) -> tuple[int, ...]:
        if rules.has_points:
            return (-racer.tally,)
        return (1, -racer.tile, -racer.tally) if racer.tenths is None else (0, racer.tenths)

    order = sorted(map(behind, racers))
    return [racer._replace(place=order.index(behind(racer)) + 1) for racer in racers]


class OpenRace(NamedTuple):
    """Enough of a race that has not ended to offer it."""

    id: int
    guild_id: int
    channel_id: int
    rules: Rules
    opens_at: int
    player_ids: list[int]


@dataclass(frozen=True, slots=True)
class RaceCard:
    """The public message that shows a race, and what it takes to edit it."""

    race_id: int
    guild_id: int
    message_id: int
    locale: str
    # Its interaction's. A game night's has none, and is edited with the bot's own.
    token: str = field(default="", repr=False)

    @property
    def expires_at(self) -> int:
        return time_of(self.race_id) + (TOKEN_SECONDS if self.token else DAY)


class RaceRecord(NamedTuple):
    """A player's finished races for one goal."""

    rules: Rules
    played: int
    won: int
    best_tenths: int | None
    best_points: int
