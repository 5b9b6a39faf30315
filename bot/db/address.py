"""From the address that a host wrote to the database that it names."""

import os
import re
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import parse_qs, parse_qsl, urlsplit

from bot.common.errors import HostError
from bot.db.database import Database
from bot.db.sqlite import SQLite

POSTGRES_SCHEMES = ("postgresql", "postgres", "postgresql+asyncpg")
SQLITE_SCHEMES = ("sqlite", "sqlite+aiosqlite")
FORMS = "Use a file's path, sqlite:///2048.db, or postgresql://user:password@host/name."
_A_SERVER = "names a server, but not what kind of database it is"
_UNFILLED = "has a variable or a placeholder that nothing filled in. Write the value itself"
# What people write that is plainly no file's name, and what to tell them.
_NOT_FILES = {
    r"\$[{(]|\{\{|(^|[/\\])\$[A-Za-z_]|%[A-Za-z_]\w\w+%|^<.*>$": _UNFILLED,
    r"(?i)^\w*_(url|uri|here)$": _UNFILLED,
    r"^\w[\w ]*=": "is written as name=value, which the bot cannot read",
    r"^([\w.-]+|\[[\w:]+\]):\d+(/[^\\]*)?$": _A_SERVER,
    r"^([\w.-]+@)?(localhost|\d+(\.\d+){3})(/[\w-]*)?$|^[\w.-]+@[\w.-]+[:/]": _A_SERVER,
    r"^\w[\w.@-]*\.(com|net|org|io|co|tech|cloud|internal)(/[\w-]*)?$": _A_SERVER,
    r"^[A-Za-z][A-Za-z+]+:": "is of a kind that the bot cannot use",
    r"(?i)^(none|null|undefined|off|false|postgres(ql)?|sqlite3?)$": "is a word, not an address",
}


def _postgres(url: str) -> Database:
    # No message here may quote the address: the password could be anywhere in it.
    try:
        parts = urlsplit(url)
        options = parse_qs(parts.query, strict_parsing=bool(parts.query))
        (parts.hostname or "").encode("idna")
        is_sound = (
            parts.port != 0
            and all(port.isdecimal() for port in options.get("port", ()))
            and parts.netloc.count("@") == url.count("@") <= 1
            and not re.search("[=&;]", parts.path)
        )
    except ValueError:
        is_sound = False
    if not is_sound:
        raise HostError(
            "The PostgreSQL address cannot be read. Check its host and port. In a password, "
            "write @ as %40, / as %2F, # as %23, ? as %3F, [ as %5B and ] as %5D."
        )
    if find_spec("asyncpg") is None:
        raise HostError('PostgreSQL needs an extra. Install it with: pip install ".[postgres]"')
    from bot.db.postgres import Postgres

    return Postgres(url)


def _exists(path: Path) -> bool:
    try:
        # Not `exists`, which from Python 3.14 takes a closed folder for an empty one.
        return bool(path.stat())
    except (FileNotFoundError, NotADirectoryError):
        return False
    except OSError as error:
        raise HostError(
            f"{path.absolute()} cannot be reached ({error.strerror}). "
            "Check the path, and that this user may enter its folder."
        ) from None


def _path(name: str) -> Path:
    return Path(os.path.expanduser(name))  # noqa: PTH111 - Path's own raises on "~name.db".


def _file_meant(address: str) -> str:
    """The file's name, without a scheme or options."""
    address = re.sub(r"(?i)^(sqlite3?|file):(?=.)", "", address)
    name, _, query = address.partition("?")
    for pattern, problem in _NOT_FILES.items():
        if re.search(pattern, name):
            raise HostError(f"The database address {problem}. {FORMS}")
    for option, value in parse_qsl(query):
        if (option, value) == ("mode", "memory"):
            return ""
        if (option, value) not in (("mode", "rwc"), ("mode", "rw"), ("uri", "true")):
            raise HostError("The bot sets SQLite's options itself. Remove the ? and what follows.")
    return name


def database_at(address: str, *, create: bool = False) -> Database:
    """The database at an address, not yet opened. Only with `create` is a missing file made."""
    scheme, separator, rest = address.partition("://")
    if separator and scheme.lower() in POSTGRES_SCHEMES:
        return _postgres(f"postgresql://{rest}")
    if separator and scheme.lower() in SQLITE_SCHEMES:
        address = rest.removeprefix("/")
    elif separator or re.search(r"^postgres(ql)?:|password=|:[^\\/]*@", address, re.IGNORECASE):
        raise HostError(f"That database address is of a kind that the bot cannot use. {FORMS}")
    # However odd its name, a file that is there already may hold games.
    if not _exists(_path(address)):
        address = _file_meant(address)
    if address in ("", ":memory:"):
        raise HostError(f"The database address names no file, so games would be lost. {FORMS}")
    path = _path(address)
    exists = _exists(path)
    if path.is_dir() or (not exists and address.endswith(("/", "\\"))):
        raise HostError(f"{path.absolute()} is a folder. Name a file in it, such as 2048.db.")
    if not create and not exists:
        raise HostError(f"There is no database at {path.absolute()}. Check the path.")
    return SQLite(path, create=create)
