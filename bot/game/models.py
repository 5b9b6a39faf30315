"""The plain values that the store, the services and the cogs hand to each other.

Times are Unix seconds. Enum values are stored, in the database and in buttons: never change one.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.common.clock import DAY
from bot.engine.board import Direction
from bot.engine.game import Game
from bot.game.ladders import Ladder
from bot.game.modes import Mode, Reveal
from bot.render.themes import ThemeName

# With more hints than this, a game is the coach's as much as its player's.
RANKED_HINTS = 3


class Actor(NamedTuple):
    """One command or click: who, where and when. Its id is unique, and grows with time."""

    id: int
    time: int
    player_id: int
    name: str
    guild_id: int | None
    channel_id: int

    @property
    def day(self) -> int:
        return self.time // DAY


class GameSlot(NamedTuple):
    """Where one game at a time is played.

    The scope is a daily's day, a duel's id or a co-op's channel. A co-op has no player.
    """

    mode: Mode
    player_id: int = 0
    scope: int = 0


class Mover(NamedTuple):
    player_id: int
    name: str
    guild_id: int | None


class SavedGame(NamedTuple):
    id: int
    slot: GameSlot
    game: Game
    # The best score of the slot's earlier games of this size.
    record: int = 0
    closes_at: int | None = None
    started_at: int = 0
    live: bool = True
    revision: int = 0
    # The highest that this game has been. Undo does not lower them.
    peak: int = 0
    top_tile: int = 0
    undos: int = 0
    hints: int = 0
    hint: Direction | None = None
    # The message that play goes on in, and the last click that was saved.
    message_id: int | None = None
    click_id: int | None = None
    clicked_at: int = 0
    mover: Mover | None = None
    replaced_at: int | None = None
    # Whether the coach has shown better moves in it since it was lost.
    is_studied: bool = False

    @property
    def best(self) -> int:
        return max(self.record, self.peak)

    @property
    def is_assisted(self) -> bool:
        return bool(self.undos or self.hints)

    @property
    def has_too_many_hints(self) -> bool:
        return self.hints > RANKED_HINTS

    @property
    def is_untouched(self) -> bool:
        return not (self.game.moves or self.is_assisted)

    def is_closed(self, now: int) -> bool:
        return self.closes_at is not None and now >= self.closes_at

    def is_open_challenge(self, now: int) -> bool:
        return self.closes_at is not None and now < self.closes_at

    def may_reveal(self, when: Reveal, now: int) -> bool:
        """Whether the time that a mode sets for showing a seed or a replay has come."""
        match when:
            case Reveal.NEVER:
                return False
            case Reveal.WHEN_CLOSED:
                return self.is_closed(now)
            case Reveal.WHEN_REPLACED:
                return not self.live
            case Reveal.ANY_TIME:
                return True


class BoardStyle(StrEnum):
    PICTURE = "picture"
    GRID = "grid"
    WORDS = "words"


class Preferences(NamedTuple):
    theme: ThemeName = ThemeName.CLASSIC
    style: BoardStyle = BoardStyle.PICTURE
    private: bool = False
    duels: bool = True
    # A catalogue's code. With none, it is their Discord's.
    language: str | None = None
    watchers: bool = True


class Standing(NamedTuple):
    place: int
    player_id: int
    name: str
    score: int
    tile: int
    # Of a daily that its player has not played to the end.
    is_unfinished: bool = False


@dataclass(frozen=True)
class Ranking:
    top: list[Standing]
    players: int
    # Whether it is empty because a manager has removed its scores. Known only of an event.
    was_emptied: bool = False


class Score(NamedTuple):
    """One score."""

    # As `Ladder.on` names it.
    stored_as: str
    score: int
    reached: int

    @property
    def ladder(self) -> Ladder:
        return Ladder(self.stored_as.partition(":")[0])

    @property
    def scope(self) -> int:
        """That of its game's slot: a daily's day, or an event's id."""
        return 0 if self.ladder is Ladder.WEEK else int(self.stored_as.partition(":")[2] or 0)
