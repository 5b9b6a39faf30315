"""The mode table: what each mode allows, ranks and keeps secret.

Code asks a mode's row, and never which mode it is. Every default is the safe one.
"""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Self

from bot.game.ladders import Ladder


class Restart(Enum):
    NEVER = auto()
    WHEN_OVER = auto()
    # Not once it has reached its goal, or its last move.
    WHEN_STUCK = auto()
    ANY_TIME = auto()


class Reveal(Enum):
    NEVER = auto()
    # Until then, others are playing the same tiles.
    WHEN_CLOSED = auto()
    # Not when it is lost, since undo brings it back.
    WHEN_REPLACED = auto()
    ANY_TIME = auto()


@dataclass(frozen=True)
class Terms:
    # Anyone in the slot's channel may move. Otherwise only the slot's player may.
    shared: bool = False
    # Whether it may be played in a server that has banned the player.
    open_to_banned: bool = False
    # Whether opening it replaces a game that a manager has barred from the rankings.
    replaces_barred: bool = False
    undo: bool = False
    hint: bool = False
    typing: bool = False
    web: bool = False
    # Whether others may see it as it is played, if its player allows.
    watch: bool = False
    restart: Restart = Restart.NEVER
    # Whether the player may choose a size other than the classic one.
    sizes: bool = False
    # Whether other players are dealt the same tiles, so that moves can be copied.
    same_tiles: bool = False
    # Whether a game that is left unfinished loses, whatever its tally.
    forfeits: bool = False
    # For the classic size. Each other size has one ladder of its own.
    ladders: tuple[Ladder, ...] = ()
    # When the player may see the seed, which foretells every tile, and the replay and review.
    seed: Reveal = Reveal.NEVER
    replay: Reveal = Reveal.NEVER


class Mode(StrEnum):
    """A row: the name that is stored, in the database and in buttons, and the mode's terms."""

    terms: Terms

    def __new__(cls, name: str, terms: Terms | None = None) -> Self:
        mode = str.__new__(cls, name)
        mode._value_ = name
        mode.terms = terms or Terms()
        return mode

    SOLO = (
        "solo",
        Terms(
            open_to_banned=True,
            undo=True,
            hint=True,
            typing=True,
            web=True,
            watch=True,
            restart=Restart.ANY_TIME,
            sizes=True,
            ladders=(Ladder.BEST, Ladder.WEEK, Ladder.UNASSISTED),
            seed=Reveal.WHEN_REPLACED,
            replay=Reveal.ANY_TIME,
        ),
    )
    DAILY = (
        "daily",
        Terms(
            open_to_banned=True,
            typing=True,
            web=True,
            same_tiles=True,
            ladders=(Ladder.DAILY,),
            seed=Reveal.WHEN_CLOSED,
            replay=Reveal.WHEN_CLOSED,
        ),
    )
    # A second go at a daily, for a player who has erased the first.
    PRACTICE = (
        "practice",
        Terms(
            open_to_banned=True,
            typing=True,
            web=True,
            same_tiles=True,
            seed=Reveal.WHEN_CLOSED,
            replay=Reveal.WHEN_CLOSED,
        ),
    )
    DUEL = (
        "duel",
        Terms(
            forfeits=True,
            open_to_banned=True,
            typing=True,
            web=True,
            same_tiles=True,
            seed=Reveal.WHEN_CLOSED,
            replay=Reveal.WHEN_CLOSED,
        ),
    )
    RACE = (
        "race",
        Terms(
            web=True,
            restart=Restart.WHEN_STUCK,
            same_tiles=True,
            seed=Reveal.WHEN_CLOSED,
            replay=Reveal.WHEN_CLOSED,
        ),
    )
    COOP = "coop", Terms(shared=True, restart=Restart.WHEN_OVER)
    EVENT = (
        "event",
        Terms(
            replaces_barred=True,
            typing=True,
            web=True,
            restart=Restart.ANY_TIME,
            ladders=(Ladder.EVENT,),
            seed=Reveal.WHEN_CLOSED,
            replay=Reveal.WHEN_CLOSED,
        ),
    )
