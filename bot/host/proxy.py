"""The proxy that Discord is reached through. No message quotes its address, for the password."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import unquote
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]

from aiohttp import BasicAuth
from yarl import URL

from bot.common.errors import HostError

# The first that is set counts.
PROXY_NAMES = ("HTTPS_PROXY", "ALL_PROXY", "HTTP_PROXY")


@dataclass(frozen=True)
class Proxy:
    # Without the login, since errors quote it.
    url: str
    login: BasicAuth | None = field(repr=False)


def proxy_for(host: str, values: Mapping[str, str]) -> Proxy | None:
    name = next((name for name in PROXY_NAMES if name in values), None)
    if name is None or proxy_bypass_environment(host, {"no": values.get("NO_PROXY", "")}):
        return None
    text = values[name]
    scheme, _, rest = (text if "://" in text else f"http://{text}").partition("://")
    # Split by hand, so that a password works whether or not its @, / and # are escaped.
    login, _, address = rest.rpartition("@")
    if scheme.lower() not in ("http", "https"):
        raise HostError(
            f"{name} must name an HTTP proxy, and not a SOCKS one: most offer both. "
            f"To reach Discord without it, set NO_PROXY={host}."
        )
    try:
        url = URL(f"{scheme}://{address}").origin()
        user, _, password = map(unquote, login.partition(":"))
        return Proxy(str(url), BasicAuth(user, password, "utf-8") if login else None)
    except ValueError:
        raise HostError(
            f"{name} cannot be read. Write it as http://user:password@host:port."
        ) from None
