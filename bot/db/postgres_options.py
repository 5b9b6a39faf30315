"""The options in a provider's PostgreSQL address, put into asyncpg's terms.

asyncpg hands any that it does not know to the server, which is too late for one that asks for
safety: the login has been sent by then.
"""

import os
import re
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

from bot.common.errors import HostError

_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_SSL_SWITCHES = {"true": "require", "1": "require", "false": "disable", "0": "disable"}
_TLS_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_TLS_TUNING = ("sslpassword", "ssl_min_protocol_version", "ssl_max_protocol_version")
_TLS_OPTIONS = {"sslmode", "sslnegotiation", *_TLS_FILES, *_TLS_TUNING}
# They notice a dead connection, which the time limit on every query does already.
_NEEDLESS = re.compile(r"keepalives(_idle|_interval|_count)?|tcp_user_timeout")
_VERIFY = "sslmode=verify-full&sslrootcert=system"


def _refusal(option: str, problem: str) -> HostError:
    return HostError(f"The option {option} in the PostgreSQL address {problem}.")


def _ssl_mode(options: dict[str, str]) -> str | None:
    """The strictest that is asked for, under either of its names."""
    modes = []
    for name in ("ssl", "sslmode"):
        if text := options.pop(name, "").lower().replace("_", "-"):
            modes.append(_SSL_SWITCHES.get(text, text))
            if modes[-1] not in _SSL_MODES:
                raise _refusal(name, f"must be one of {', '.join(_SSL_MODES)}")
    return max(modes, key=_SSL_MODES.index, default=None)


def _check_tls(options: dict[str, str]) -> None:
    for name, value in options.items():
        if re.search("ssl|tls|require|binding", name, re.IGNORECASE) and name not in _TLS_OPTIONS:
            raise _refusal(name, f"is not one that the bot can obey. Replace it with {_VERIFY}")
        if name in _TLS_FILES and not (Path(value).is_file() and os.access(value, os.R_OK)):
            raise _refusal(name, "names no file that this user can read. Give the file's full path")


def connect_arguments(url: str, timeout: float) -> dict[str, object]:
    """Arguments for `asyncpg.connect`. `timeout` stands unless the address has its own."""
    options = {
        name: value
        for name, value in parse_qsl(urlsplit(url).query)
        if not _NEEDLESS.fullmatch(name)
    }
    seconds = options.pop("connect_timeout", "0")
    if not re.fullmatch("[0-9]{1,9}", seconds):
        raise _refusal("connect_timeout", "must be a whole number of seconds")
    arguments: dict[str, object] = {"timeout": int(seconds) or timeout}
    for name in ("channel_binding", "gssencmode"):
        if options.pop(name, "prefer") not in ("prefer", "disable"):
            raise _refusal(
                name,
                "requires what the bot's driver cannot do. To prove the server by its certificate "
                f"instead, replace it with {_VERIFY}",
            )
    if mode := _ssl_mode(options):
        options["sslmode"] = mode
    if options.get("sslrootcert") == "system":
        del options["sslrootcert"]
        # This is verify-full by the system's authorities. asyncpg then reads no other TLS option.
        arguments["ssl"] = True
        for name in options.keys() & {*_TLS_FILES, *_TLS_TUNING}:
            raise _refusal(name, "needs a file's path in sslrootcert, in place of system")
    _check_tls(options)
    return {**arguments, "dsn": f"{url.partition('?')[0]}?{urlencode(options)}"}
