"""The host's settings for the web board. No message quotes a value, which may be a secret."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import ip_address

from yarl import URL

from bot.common.errors import HostError

# A link button holds 512 characters, and the token needs some of them.
_LONGEST_URL = 400
_EXAMPLE = "the address that players' browsers open, such as https://2048.example.com"


def _is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@dataclass(frozen=True)
class WebSettings:
    # With no port, the web board is off.
    port: int | None = None
    url: str = ""
    host: str = "127.0.0.1"
    client_secret: str = field(default="", repr=False)

    @property
    def is_plain(self) -> bool:
        """Whether what a page sends crosses a network unencrypted."""
        url = URL(self.url)
        return url.scheme == "http" and not _is_this_machine(url.host or "")

    def warnings(self) -> list[str]:
        """What the bot can run with, but is unlikely to be what the host wants."""
        if not self.port:
            named = {"PUBLIC_URL": self.url, "DISCORD_CLIENT_SECRET": self.client_secret}
            return [
                f"{name} does nothing without WEB_PORT. Set that to turn the web board on."
                for name, value in named.items()
                if value
            ]
        url = URL(self.url)
        is_plain, is_local = url.scheme == "http", _is_this_machine(url.host or "")
        found = []
        if is_local:
            found.append("PUBLIC_URL names this machine, so its links open on no other device.")
        elif is_plain:
            found.append(
                "PUBLIC_URL is plain HTTP, so anyone on a player's network can take over their "
                "board. docs/web-hosting.md has three ways to HTTPS."
            )
        if url.explicit_port == self.port and not is_local and _is_this_machine(self.host):
            found.append(
                "PUBLIC_URL leads straight to WEB_PORT, which listens to this machine only. "
                "Set WEB_HOST=0.0.0.0."
            )
        if url.explicit_port == self.port and not is_plain:
            found.append(
                "PUBLIC_URL asks for HTTPS on WEB_PORT, where the bot speaks plain HTTP. "
                "Put a proxy in front, as in docs/web-hosting.md, or begin it with http://."
            )
        if self.client_secret and is_plain:
            found.append("An Activity needs HTTPS, and PUBLIC_URL is plain HTTP.")
        return found


def _public_url(text: str, port: int) -> str:
    text = text.strip("<>")
    try:
        url = URL(text if "://" in text else f"https://{text}")
        if "://" not in text and url.explicit_port == port:
            url = url.with_scheme("http")
    except ValueError:
        url = URL()
    # Digits alone are a port on the wrong line.
    is_name = re.fullmatch(r"(?!\d+$)[\w.:-]+", url.raw_host or "")
    if url.scheme not in ("http", "https") or not is_name:
        raise HostError(f"PUBLIC_URL must be {_EXAMPLE}.")
    if url.host in ("0.0.0.0", "::"):
        raise HostError(f"That PUBLIC_URL is a value for WEB_HOST. It must be {_EXAMPLE}.")
    if url.host == "localhost":
        url = url.with_host("127.0.0.1")
    if not re.search(r"\w\.\w|:", url.raw_host or ""):
        raise HostError(
            "PUBLIC_URL's host has no dot in it, and Discord refuses such links. "
            "Use the machine's IP address, or a full name such as raspberrypi.local."
        )
    if url.user or url.password or url.query_string or url.fragment:
        raise HostError(f"PUBLIC_URL must have no @, ? or # in it. It is {_EXAMPLE}.")
    if len(str(url)) > _LONGEST_URL:
        raise HostError(f"PUBLIC_URL must be at most {_LONGEST_URL} characters long.")
    # The page finds its files relative to this.
    return str(url).rstrip("/") + "/"


def web_settings(values: Mapping[str, str], port: int | None) -> WebSettings:
    url = values.get("PUBLIC_URL", "")
    if port and not url:
        raise HostError(f"WEB_PORT needs PUBLIC_URL: set it to {_EXAMPLE}.")
    return WebSettings(
        port,
        # Other programs use this name too, so it stops no bot that has the web board off.
        _public_url(url, port) if port else url,
        values.get("WEB_HOST", WebSettings.host).strip("[]"),
        values.get("DISCORD_CLIENT_SECRET", ""),
    )
