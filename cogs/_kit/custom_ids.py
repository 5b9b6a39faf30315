"""What each button, menu and box does, and its custom_id.

An id is `2048:verb:field:field`. It is a stored format: messages already posted keep theirs for
ever, so a verb and its fields never change. It holds no secret, and proves nothing.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import ClassVar, dataclass_transform

from bot.game.models import Seat
from bot.game.modes import Mode

PREFIX = "2048"
LARGEST_NUMBER = 2**63 - 1

_VERBS: dict[str, type["Action"]] = {}


class Kind(Enum):
    PLAIN = auto()
    # Played on a board. It takes its turn in the core, which confirms the click then.
    GESTURE = auto()
    # Opens a box or an Activity, which only a first response can do.
    OPENING = auto()


@dataclass_transform(frozen_default=True)
class Action:
    verb: ClassVar[str]
    kind: ClassVar[Kind]
    # Whether it comes from a box, and so is on no message.
    is_box: ClassVar[bool]

    def __init_subclass__(cls, verb: str, kind: Kind = Kind.PLAIN, is_box: bool = False) -> None:
        cls.verb, cls.kind, cls.is_box = verb, kind, is_box
        _VERBS[verb] = dataclass(frozen=True)(cls)

    @property
    def custom_id(self) -> str:
        return ":".join([PREFIX, self.verb, *map(_write, vars(self).values())])


def _write(value: object) -> str:
    return "-".join(map(str, value)) if isinstance(value, Seat) else str(value)


def _number(text: str) -> int:
    if not 0 <= (number := int(text)) <= LARGEST_NUMBER:
        raise ValueError(text)
    return number


def _read(kind: type, text: str) -> object:
    if kind is Seat:
        mode, player_id, scope = text.split("-")
        return Seat(Mode(mode), _number(player_id), _number(scope))
    return _number(text) if kind is int else kind(text)


@lru_cache(maxsize=4096)
def parse(custom_id: str) -> Action | None:
    """The action that has exactly this id, if there is one."""
    try:
        _, verb, *texts = custom_id.split(":")
        kind = _VERBS[verb]
        fields = zip(kind.__annotations__.values(), texts, strict=True)
        action = kind(*[_read(*field) for field in fields])
    except (KeyError, ValueError):
        return None
    return action if action.custom_id == custom_id else None


class Cancel(Action, verb="cancel"):
    pass
