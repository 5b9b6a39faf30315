"""Every use of discord.py's private API. It is why pyproject.toml allows one minor version."""

import sys
from typing import Any

import aiohttp
import discord
from discord.gateway import ReconnectWebSocket
from discord.http import Route
from yarl import URL

from bot.common.retry import Outage, retry_forever


def api_url(path: str = "") -> URL:
    """For requests that must not carry the bot's token, or whose headers are wanted."""
    return URL(Route.BASE + path)


def plain_session(client: discord.Client, **options: Any) -> aiohttp.ClientSession:
    """For those same requests, through the client's proxy."""
    return aiohttp.ClientSession(
        proxy=client.http.proxy, proxy_auth=client.http.proxy_auth, **options
    )


async def commands(
    client: discord.Client, guild_id: int | None, replacement: object = None
) -> list[dict[str, Any]]:
    """The tree's own calls fetch no translations, and cannot send an Activity's Entry Point."""
    place = "/guilds/{guild_id}" if guild_id else ""
    path = f"/applications/{client.application_id}{place}/commands"
    route = Route("GET" if replacement is None else "PUT", path, guild_id=guild_id)
    fetching = {"params": {"with_localizations": "true"}}
    options: dict[str, Any] = fetching if replacement is None else {"json": replacement}
    return list(await client.http.request(route, **options))


async def activity_instance(client: discord.Client, instance: str) -> Any:
    """discord.py has no call for it."""
    path = f"/applications/{client.application_id}/activity-instances/{{instance}}"
    return await client.http.request(Route("GET", path, instance=instance))


async def session_limits(client: discord.Client) -> tuple[int, Any]:
    """The recommended shards, and the logins. The public call lacks the first."""
    shards, _, limit = await client.http.get_bot_gateway()
    return shards, limit


async def roles_of(client: discord.Client, guild_id: int, user_id: int) -> list[int]:
    """The public calls for members need the server, which may be on another process's shard."""
    return list(map(int, (await client.http.get_member(guild_id, user_id))["roles"]))


async def set_role(
    client: discord.Client, guild_id: int, user_id: int, role_id: int, *, given: bool, reason: str
) -> None:
    """As for `roles_of`."""
    change = client.http.add_role if given else client.http.remove_role
    await change(guild_id, user_id, role_id, reason=reason)


async def close_http(client: discord.Client) -> None:
    """A second login would leave the first's session open, or else reuse its closed connector."""
    await client.http.close()
    client.http.connector = discord.utils.MISSING


def play_offline(client: discord.Client, guild: Any, members: list[Any]) -> discord.Guild:
    """Put a client that never logs in into a server, as its first member. Its requests all fail."""

    async def refuse(*_: object, **__: object) -> None:
        raise ConnectionError

    state = client._connection
    client.http.request = refuse  # type: ignore[method-assign]
    state.user = discord.ClientUser(state=state, data=members[0]["user"])
    made = state._add_guild_from_data(guild)
    for member in members:
        made._add_member(discord.Member(data=member, guild=made, state=state))
    return made


def interaction(client: discord.Client, payload: Any) -> discord.Interaction:
    """One that did not come from Discord."""
    return discord.Interaction(data=payload, state=client._connection)


class RetryingClient(discord.AutoShardedClient):
    """Outlasts the failures of the gateway that would end discord.py's own client."""

    _is_launching = False

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        if self._is_launching:
            # discord.py retries by calling this from its `except`, until the stack overflows.
            error = sys.exception()
            status = getattr(error, "status", None)
            raise Outage(
                "Discord's gateway does not answer. Discord may be down, or a firewall in the way. "
                f"({f'HTTP {status}' if status else type(error).__name__})"
            )
        launch = super().launch_shard
        self._is_launching = True
        try:
            await retry_forever(lambda: launch(gateway, shard_id, initial=initial))
        finally:
            self._is_launching = False
        # A reconnection that is dropped before the greeting would close every shard for good.
        self.shards[shard_id]._parent._handled_exceptions += (ReconnectWebSocket,)
