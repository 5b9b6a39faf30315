"""The custom_id of a button, a menu or a modal. Each feature has subclasses of its own.

An id is `2048:verb:field:field`. It is a stored format: messages already posted keep theirs for
ever, so a verb and its fields never change. It holds no secret, and proves nothing.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import ClassVar, dataclass_transform

from bot.game.models import GameSlot
from bot.game.modes import Mode

PREFIX = "2048"
LARGEST_NUMBER = 2**63 - 1

_VERBS: dict[str, type["CustomId"]] = {}


class ClickKind(Enum):
    PLAIN = auto()
    # Played on a board. It takes its turn in the game service, which confirms the click then.
    MOVE = auto()
    # Opens a modal or an Activity, which only a first response can do.
    OPENING = auto()


@dataclass_transform(frozen_default=True)
class CustomId:
    verb: ClassVar[str]
    kind: ClassVar[ClickKind]
    # Whether it comes from a modal, and so is on no message.
    is_modal: ClassVar[bool]

    def __init_subclass__(
        cls, verb: str, kind: ClickKind = ClickKind.PLAIN, is_modal: bool = False
    ) -> None:
        cls.verb, cls.kind, cls.is_modal = verb, kind, is_modal
        _VERBS[verb] = dataclass(frozen=True)(cls)
        # Loading an extension again makes its classes again.
        parse.cache_clear()

    def __str__(self) -> str:
        return ":".join([PREFIX, self.verb, *map(_write, vars(self).values())])


def _write(value: object) -> str:
    return "-".join(map(str, value)) if isinstance(value, GameSlot) else str(value)


def _number(text: str) -> int:
    if not 0 <= (number := int(text)) <= LARGEST_NUMBER:
        raise ValueError(text)
    return number


def _read(kind: type, text: str) -> object:
    if kind is GameSlot:
        mode, player_id, scope = text.split("-")
        return GameSlot(Mode(mode), _number(player_id), _number(scope))
    return _number(text) if kind is int else kind(text)


@lru_cache(maxsize=4096)
def parse(custom_id: str) -> CustomId | None:
    """The action that has exactly this id, if there is one."""
    try:
        _, verb, *texts = custom_id.split(":")
        kind = _VERBS[verb]
        fields = zip(kind.__annotations__.values(), texts, strict=True)
        action = kind(*[_read(*field) for field in fields])
    except (KeyError, ValueError):
        return None
    return action if str(action) == custom_id else None


class Cancel(CustomId, verb="cancel"):
    pass
