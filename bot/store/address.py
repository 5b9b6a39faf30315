"""From the address that a host wrote to the database that it names."""

import os
import re
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from bot.errors import HostError
from bot.store.database import Database
from bot.store.sqlite import SQLite

POSTGRES_SCHEMES = ("postgresql", "postgres", "postgresql+asyncpg")
SQLITE_SCHEMES = ("sqlite", "sqlite+aiosqlite")
FORMS = "Use a file's path, sqlite:///2048.db, or postgresql://user:password@host/name."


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
    from bot.store.postgres import Postgres

    return Postgres(url)


def database_at(address: str, *, create: bool = False) -> Database:
    """The database at an address, not yet opened. Only with `create` is a missing file made."""
    scheme, separator, rest = address.partition("://")
    if separator and scheme.lower() in POSTGRES_SCHEMES:
        return _postgres(f"postgresql://{rest}")
    if separator and scheme.lower() in SQLITE_SCHEMES:
        address = rest.removeprefix("/")
    elif separator or re.search(r"^postgres(ql)?:|password=|:[^\\/]*@", address, re.IGNORECASE):
        raise HostError(f"That database address is of a kind that the bot cannot use. {FORMS}")
    if address in ("", ":memory:"):
        raise HostError(f"The database address names no file, so games would be lost. {FORMS}")
    path = Path(os.path.expanduser(address))  # noqa: PTH111 - Path's own raises on "~name.db".
    try:
        exists = path.exists()
    except OSError as error:
        raise HostError(
            f"{path.absolute()} cannot be reached ({error.strerror}). "
            "Check the path, and that this user may enter its folder."
        ) from None
    if not create and not exists:
        raise HostError(f"There is no database at {path.absolute()}. Check the path.")
    return SQLite(path, create=create)
