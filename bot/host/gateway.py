"""Reaching Discord, however long it takes, and leaving it at once."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from email.utils import parsedate_to_datetime

import aiohttp
import discord

from bot import discord_private
from bot.common.errors import HostError
from bot.common.retry import Outage, retry_forever
from bot.host.config import WHERE_TO_GET_A_TOKEN
from cogs._client import GameClient

log = logging.getLogger(__name__)

CLOSE_CODES = {
    4004: f"Discord rejected DISCORD_TOKEN. {WHERE_TO_GET_A_TOKEN}",
    4010: "Discord refused this shard. Check SHARD_COUNT and SHARD_IDS.",
    4011: "Discord needs more shards for this many servers. Raise SHARD_COUNT, or leave it empty.",
}
# OpenSSL's codes for a certificate from an authority that it does not know.
_UNKNOWN_AUTHORITY = (2, 18, 19, 20, 21)
_NOT_YET_VALID_OR_EXPIRED = (9, 10)
_GOODBYE_WAIT = 0.5
_DATE_WAIT = aiohttp.ClientTimeout(total=30)
# Logins that are left for reconnecting, and for a bot's other processes.
_SPARE_LOGINS = 10


def is_passing(error: discord.HTTPException) -> bool:
    return error.status == 429 or error.status >= 500


def _explained(error: Exception) -> HostError:
    if getattr(error, "status", None) == 407:
        return HostError("The proxy refused the login. Check the user and password in its address.")
    if isinstance(error, aiohttp.ClientProxyConnectionError | aiohttp.ClientHttpProxyError):
        return Outage(f"The proxy does not lead to Discord. Check it, and HTTPS_PROXY. ({error})")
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


async def _discords_time(client: discord.Client) -> float:
    """discord.py hands over no headers, so this makes a request of its own."""
    async with (
        discord_private.plain_session(client, timeout=_DATE_WAIT) as session,
        session.get(discord_private.api_url("/gateway")) as response,
    ):
        return parsedate_to_datetime(response.headers["Date"]).timestamp()


async def _spare_logins(client: GameClient) -> None:
    """Discord resets the token of a bot that uses up its day's logins, as a crash loop would."""
    recommended, limit = await discord_private.session_limits(client)
    shards = len(client.shard_ids or ()) or client.shard_count or recommended
    starts_left = max(limit["remaining"] - _SPARE_LOGINS, 0) // shards
    if limit["remaining"] < limit["total"] / 10 or not starts_left:
        # The last ones are spread over the rest of the day, so that a mended bot is soon back.
        seconds = limit["reset_after"] / 1000 / (starts_left + 1)
        log.warning(
            "Discord allows only %s more logins today, so the bot waits %.0f minutes. "
            "If it keeps restarting, the cause is earlier in the log.",
            limit["remaining"],
            seconds / 60,
        )
        await asyncio.sleep(seconds)


async def _serve(client: GameClient, token: str) -> None:
    async def log_in() -> None:
        await discord_private.close_http(client)
        with discord_errors_explained():
            await client.login(token)

    async def connect() -> None:
        with discord_errors_explained():
            client.services.clock.learn_date(await _discords_time(client))
            await _spare_logins(client)
            await client.connect()

    await retry_forever(log_in)
    await retry_forever(connect)


@asynccontextmanager
async def connected(client: GameClient, token: str) -> AsyncIterator[asyncio.Future[None]]:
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
            await discord_private.close_http(client)
            await closing
