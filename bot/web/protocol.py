"""Reading what a page sends. page/protocol.d.ts describes both directions."""

import json
from typing import NamedTuple

from bot.engine.board import SIZES, Direction

_DIRECTIONS = {direction.word: direction for direction in Direction}


class Hello(NamedTuple):
    tokens: list[str]


class Launch(NamedTuple):
    code: str
    instance: str


class Ping:
    pass


class Press(NamedTuple):
    action: str
    # The stamp of the position that it was made on. None means wherever the last press led.
    seen: int | None
    directions: tuple[Direction, ...] = ()
    size: int | None = None


def _is_plain(text: str) -> bool:
    """Whether it is safe in an address, as Discord's codes and ids are."""
    return text.isascii() and text.replace("-", "").replace("_", "").isalnum()


def read(text: str) -> Hello | Launch | Ping | Press | None:
    """None for anything that the page would never send."""
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        return None
    seen = message.get("seen") if isinstance(message, dict) else None
    if not (seen is None or type(seen) is int):
        return None
    match message:
        case {"type": "move", "direction": str(word)} if word in _DIRECTIONS:
            return Press("move", seen, (_DIRECTIONS[word],))
        case {"type": "undo" | "hint" | "hint-anyway" as action}:
            return Press(action, seen)
        case {"type": "restart", "size": int(size)} if size in SIZES:
            return Press("restart", seen, size=size)
        case {"type": "ping"}:
            return Ping()
        case {"type": "hello", "tokens": [str()] | [str(), str()] as tokens}:
            return Hello(list(tokens))
        case {"type": "launch", "code": str(code), "instance": str(instance)}:
            return Launch(code, instance) if code.isascii() and _is_plain(instance) else None
        case _:
            return None
