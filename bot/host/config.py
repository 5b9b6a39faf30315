"""The host's settings, from the environment and from `.env` in the working directory."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from io import StringIO
from pathlib import Path

from dotenv.parser import parse_stream

from bot import discord_private
from bot.common.errors import HostError
from bot.host.proxy import PROXY_NAMES, Proxy, proxy_for
from bot.web.settings import WebSettings, web_settings

ENV_FILE = Path(".env")
LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
QUOTES = "\"'“”‘’"
MOST_SHARDS = 65536
# A .env may be shared with other programs, whose lines are their own business.
_NAMES = {
    *("DISCORD_TOKEN", "DATABASE_URL", "BACKUP_FOLDER", "LOG_LEVEL", "TEST_GUILD_ID"),
    *("SHARD_COUNT", "SHARD_IDS", "METRICS_PORT", "METRICS_HOST"),
    *("WEB_PORT", "WEB_HOST", "PUBLIC_URL", "DISCORD_CLIENT_SECRET"),
    *PROXY_NAMES,
    "NO_PROXY",
}
_BACKUP_SWITCHES = {
    **dict.fromkeys(("off", "no", "none", "false", "0", "disabled")),
    **dict.fromkeys(("on", "yes", "true", "1", "enabled"), ""),
}
WHERE_TO_GET_A_TOKEN = (
    "In https://discord.com/developers/applications open your app, then Bot, then Reset Token, "
    "and put the token after DISCORD_TOKEN= in the file .env."
)


@dataclass(frozen=True)
class Settings:
    token: str = field(default="", repr=False)
    database_url: str = field(default="2048.db", repr=False)
    log_level: str = "INFO"
    test_guild_id: int | None = None
    shard_count: int | None = None
    shard_ids: list[int] | None = None
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None
    # Empty for the usual place, and None for no backups.
    backup_folder: str | None = ""
    web: WebSettings = field(default_factory=WebSettings)
    proxy: Proxy | None = None

    def require_token(self) -> str:
        if not self.token and Path(f"{ENV_FILE}.txt").exists():
            raise HostError(
                "DISCORD_TOKEN is not set. Rename .env.txt to .env: Notepad added .txt."
            )
        if not self.token:
            where = " in" if ENV_FILE.exists() else ", and there is no file"
            raise HostError(
                f"DISCORD_TOKEN is not set{where} {ENV_FILE.absolute()}. {WHERE_TO_GET_A_TOKEN}"
            )
        if re.search(r"^<|your.*(token|here)|token.?here|change.?me", self.token, re.IGNORECASE):
            raise HostError(f"DISCORD_TOKEN is still a placeholder. {WHERE_TO_GET_A_TOKEN}")
        if not re.fullmatch(r"[\w.=-]+", self.token, re.ASCII):
            raise HostError(
                f"DISCORD_TOKEN has a character that no token has. {WHERE_TO_GET_A_TOKEN}"
            )
        return self.token


def _bare(value: str | None) -> str:
    # Docker's --env-file leaves quotes on, and word processors curl them.
    return (value or "").strip().strip(QUOTES).strip()


def _shortenings(name: str) -> set[str]:
    letters = re.sub("[^A-Z0-9]", "", name)
    return {letters[:cut] + letters[cut + 1 :] for cut in range(len(letters) + 1)}


def _meant_for(name: str) -> str | None:
    """Our name that this one misses by a letter: added, left out, wrong or out of place."""
    if name in _NAMES:
        return None
    # Not NO_PROXY, which is as near to Go's GOPROXY.
    near = (
        ours for ours in sorted(_NAMES - {"NO_PROXY"}) if _shortenings(ours) & _shortenings(name)
    )
    return next(near, None)


def _refuse_slips(values: Mapping[str, str]) -> None:
    for name in values:
        if (meant := _meant_for(name)) and meant not in values:
            raise HostError(
                f"{name} is set, and {meant} is not. If you meant {meant}, correct the name. "
                f"If {name} is another program's, start the bot without it."
            )


def _read_env_file() -> Mapping[str, str]:
    try:
        text = ENV_FILE.read_text("utf-8-sig")
    except FileNotFoundError:
        return {}
    except UnicodeDecodeError:
        raise HostError(
            f"{ENV_FILE.absolute()} is not UTF-8. In Notepad choose Save As, "
            "and set Encoding to UTF-8."
        ) from None
    except OSError as error:
        raise HostError(
            f"{ENV_FILE.absolute()} cannot be read ({error.strerror}). Let this user read it."
        ) from None
    # Doubled, so that dotenv does not take the \n in a quoted Windows path for a line break.
    text = re.sub(r"""=\s*(["']).*\1""", lambda quoted: quoted[0].replace("\\", "\\\\"), text)
    found: dict[str, tuple[int, str]] = {}
    lacks_value = False
    for line in parse_stream(StringIO(text)):
        blanks = line.original.string.removesuffix(line.original.string.lstrip()).count("\n")
        number = line.original.line + blanks
        # A token, a path or an address that was pasted below its name reads as another name.
        marks = r"[.:/\\]\w" if line.value is None else r"[:/\\]\w"
        is_stray = lacks_value and re.search(marks, line.key or "")
        # Skipping it, as dotenv would, could start the bot on the wrong database.
        if line.error or is_stray:
            raise HostError(
                f"Line {number} of {ENV_FILE.absolute()} cannot be read. "
                "Write it as NAME=value, on one line, with both quotes or neither."
            )
        name, value = (line.key or "").upper(), _bare(line.value)
        lacks_value = name in _NAMES and not value
        if value:
            first_number, first_value = found.setdefault(name, (number, value))
            if name in _NAMES and value != first_value:
                raise HostError(
                    f"{name} has two different values, on lines {first_number} and {number} of "
                    f"{ENV_FILE.absolute()}. Remove one of them."
                )
    return {name: value for name, (_, value) in found.items()}


# No message quotes a value: a token or a password may have been pasted on the wrong line.
def _whole_number(values: Mapping[str, str], name: str, most: int, meaning: str) -> int | None:
    text = values.get(name)
    if text is None:
        return None
    if not (re.fullmatch(r"[0-9]{1,19}", text) and 1 <= int(text) <= most):
        raise HostError(f"{name} must be {meaning}. Correct it, or leave it empty.")
    return int(text)


def _shard_ids(text: str | None, count: int | None) -> list[int] | None:
    if text is None:
        return None
    if count is None:
        raise HostError("SHARD_IDS needs SHARD_COUNT: set it to the total over all processes.")
    ids: list[int] = []
    for part in re.sub(r"\s*-\s*", "-", text.strip("[]")).replace(",", " ").split() or [""]:
        span = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", part)
        if span is None or (first := int(span[1])) > (last := int(span[2] or span[1])):
            raise HostError("SHARD_IDS must be numbers or ranges, such as 0,1 or 0-3.")
        if last >= count:
            raise HostError(
                f"SHARD_IDS has {last}, but with SHARD_COUNT={count} they go from 0 to {count - 1}."
            )
        ids += range(first, last + 1)
    if len(set(ids)) != len(ids):
        raise HostError("SHARD_IDS names a shard twice. List each one once.")
    return sorted(ids)


def load_settings() -> Settings:
    """The environment wins over the file. An empty value is the same as none."""
    values = {
        name.upper(): bare
        for source in (_read_env_file(), os.environ)
        for name, value in source.items()
        if (bare := _bare(value))
    }
    _refuse_slips(values)
    log_level = values.get("LOG_LEVEL", Settings.log_level).upper()
    if log_level not in LOG_LEVELS:
        raise HostError(f"LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}, or empty.")
    shard_count = _whole_number(values, "SHARD_COUNT", MOST_SHARDS, f"from 1 to {MOST_SHARDS}")
    metrics_port, web_port = (
        _whole_number(values, name, 65535, "a port, from 1 to 65535")
        for name in ("METRICS_PORT", "WEB_PORT")
    )
    if web_port and web_port == metrics_port:
        raise HostError("WEB_PORT and METRICS_PORT are the same. Give each a port of its own.")
    backup_folder = values.get("BACKUP_FOLDER", "")
    return Settings(
        token=values.get("DISCORD_TOKEN", "").removeprefix("Bot "),
        database_url=values.get("DATABASE_URL", Settings.database_url),
        log_level=log_level,
        test_guild_id=_whole_number(
            values, "TEST_GUILD_ID", 2**63 - 1, "a server's id, the number from Copy Server ID"
        ),
        shard_count=shard_count,
        shard_ids=_shard_ids(values.get("SHARD_IDS"), shard_count),
        metrics_host=values.get("METRICS_HOST", Settings.metrics_host),
        metrics_port=metrics_port,
        backup_folder=_BACKUP_SWITCHES.get(backup_folder.lower(), backup_folder),
        web=web_settings(values, web_port),
        proxy=proxy_for(discord_private.api_url().host or "", values),
    )
