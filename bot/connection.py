"""Reaching Discord, however long it takes, and leaving it at once."""

import asyncio
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import aiohttp
import discord
from discord.gateway import ReconnectWebSocket
from yarl import URL

from bot.config import WHERE_TO_GET_A_TOKEN
from bot.errors import HostError
from bot.outage import Outage, outlast
from cogs.ui.client import GameClient

__all__ = ["CLOSE_CODES", "PatientClient", "connected", "discord_errors_explained", "is_passing"]

CLOSE_CODES = {
    4004: f"Discord rejected DISCORD_TOKEN. {WHERE_TO_GET_A_TOKEN}",
    4010: "Discord refused this shard. Check SHARD_COUNT and SHARD_IDS.",
    4011: "Discord needs more shards for this many servers. Raise SHARD_COUNT, or leave it empty.",
}
# OpenSSL's codes for a certificate from an authority that it does not know.
_UNKNOWN_AUTHORITY = (2, 18, 19, 20, 21)
_NOT_YET_VALID_OR_EXPIRED = (9, 10)
_GOODBYE_WAIT = 0.5


def is_passing(error: discord.HTTPException) -> bool:
    return error.status == 429 or error.status >= 500


def _explained(error: Exception) -> HostError:
    if isinstance(error, discord.HTTPException) and not is_passing(error):
        return HostError(f"Discord refused the bot. ({error})")
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        code = getattr(error.certificate_error, "verify_code", None)
        if code in _UNKNOWN_AUTHORITY:
            return HostError(
                "Python lacks the certificates that prove who Discord is. On macOS, open Python's "
                "folder in Applications and run Install Certificates.command. On Linux, install "
                "ca-certificates. Otherwise a proxy or an antivirus is in the way. "
                f"({error.certificate_error})"
            )
        # A Raspberry Pi boots with the wrong time, and then sets it.
        if code in _NOT_YET_VALID_OR_EXPIRED:
            return Outage("Discord's certificate is not valid by this machine's clock. Check it.")
    detail = str(error).partition("\n")[0] or "no answer in time"
    return Outage(f"Discord cannot be reached. Check the internet connection. ({detail})")


@contextmanager
def discord_errors_explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise HostError(CLOSE_CODES[4004]) from None
    except discord.ConnectionClosed as closed:
        unknown = f"Discord closed the connection with code {closed.code}. Start the bot again."
        raise HostError(CLOSE_CODES.get(closed.code, unknown)) from None
    except (aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound, OSError) as error:
        raise _explained(error) from None


class PatientClient(GameClient):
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
            await outlast(lambda: launch(gateway, shard_id, initial=initial))
        finally:
            self._is_launching = False
        # A reconnection that is dropped before the greeting would close every shard for good.
        self.shards[shard_id]._parent._handled_exceptions += (ReconnectWebSocket,)


async def _serve(client: discord.Client, token: str) -> None:
    async def log_in() -> None:
        # Each login opens a session of its own, and would leave the last one's open.
        await client.http.close()
        client.http.connector = discord.utils.MISSING
        with discord_errors_explained():
            await client.login(token)

    async def connect() -> None:
        with discord_errors_explained():
            await client.connect()

    await outlast(log_in)
    await outlast(connect)


@asynccontextmanager
async def connected(client: discord.Client, token: str) -> AsyncIterator[asyncio.Future[None]]:
    """Serve in the background. Yields a future that ends if Discord turns the bot away."""
    async with client:
        serving = asyncio.create_task(_serve(client, token))
        try:
            yield asyncio.shield(serving)
        finally:
            # A shard that is reconnecting swallows the cancel.
            while serving.cancel():
                await asyncio.wait([serving], timeout=0.05)
            # discord.py would wait half a minute for a silent gateway to say goodbye.
            closing = asyncio.create_task(client.close())
            await asyncio.wait([closing], timeout=_GOODBYE_WAIT)
            await client.http.close()
            await closing
