"""What a page sends, and how it is answered. page/protocol.d.ts describes both directions."""

import json
import re
from typing import NamedTuple

from aiohttp import web

from bot.engine.board import SIZES, Direction

_DIRECTIONS = {direction.word: direction for direction in Direction}
# Safe in an address or a query, as routes, Discord's ids and the page's own random words are.
_PLAIN = re.compile(r"[\w/-]{0,150}", re.ASCII)

Json = dict[str, object]
encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Key(NamedTuple):
    """Either may be empty."""

    key: str
    link: str
    claimant: str


class Launch(NamedTuple):
    code: str
    instance: str


class FailedLaunch(NamedTuple):
    # Discord's own words. Empty if it did not answer.
    reason: str


class Hello(NamedTuple):
    proof: Key | Launch | FailedLaunch
    route: str
    # A random number that the page keeps until it is reloaded.
    page: int


class Watch(NamedTuple):
    """In place of a hello."""

    route: str


class Open(NamedTuple):
    route: str


class Act(NamedTuple):
    """A button or a menu of a screen."""

    action: str
    value: str


class Practise(NamedTuple):
    """A whole run of practice from a past game's position. The bot keeps nothing of it."""

    start: int
    salt: int
    letters: str


class Ping:
    pass


class Press(NamedTuple):
    action: str
    number: int
    # The stamp of the position that it was made on. None means wherever the last press led.
    seen: int | None
    directions: tuple[Direction, ...] = ()
    size: int | None = None


# What a page asks for, which is answered in the order asked.
Request = Open | Act | Practise | Press


def _are_plain(*texts: str) -> bool:
    return all(map(_PLAIN.fullmatch, texts))


def _is_number(value: object) -> bool:
    return type(value) is int and 0 < value < 2**53


def _proof(fields: object) -> Key | Launch | FailedLaunch | None:
    match fields:
        case {"key": str(key), "link": str(link), "claimant": str(claimant)}:
            return Key(key, link, claimant) if claimant and _are_plain(claimant) else None
        case {"code": str(code), "instance": str(instance)}:
            is_sound = code.isascii() and instance and _are_plain(instance)
            return Launch(code, instance) if is_sound else None
        case {"failure": str(reason)}:
            return FailedLaunch(reason)
        case _:
            return None


def _press(fields: object, number: int, seen: int | None) -> Press | None:
    match fields:
        case {"type": "move", "direction": str(word)} if word in _DIRECTIONS:
            return Press("move", number, seen, (_DIRECTIONS[word],))
        case {"type": "undo" | "hint" | "hint-anyway" as action}:
            return Press(action, number, seen)
        case {"type": "restart", "size": int(size)} if size in SIZES:
            return Press("restart", number, seen, size=size)
        case _:
            return None


def read(text: str) -> Hello | Watch | Request | Ping | None:
    """None for anything that the page would never send."""
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        return None
    match message:
        case {"number": number} if _is_number(number):
            seen = message.get("seen")
            return _press(message, number, seen) if seen is None or _is_number(seen) else None
        case {"type": "ping"}:
            return Ping()
        case {"type": "open", "route": str(route)} if _are_plain(route):
            return Open(route)
        case {"type": "watch", "route": str(route)} if _are_plain(route):
            return Watch(route)
        case {"type": "act", "action": str(action), "value": str(value)} if _are_plain(value):
            return Act(action, value)
        case {"type": "practise", "move": move, "salt": salt, "letters": str(letters)}:
            is_sound = _is_number(move) and _is_number(salt) and set(letters) <= set(Direction)
            return Practise(move - 1, salt, letters) if is_sound else None
        case {"type": "hello", "route": str(route), "page": page} if _is_number(page):
            proof = _proof(message)
            return Hello(proof, route, page) if proof and _are_plain(route) else None
        case _:
            return None


async def send(socket: web.WebSocketResponse, message: Json) -> None:
    await socket.send_str(encode(message))
