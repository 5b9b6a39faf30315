"""Whether a browser that opens `PUBLIC_URL` gets to this bot."""

import aiohttp
from yarl import URL

from bot.common.errors import HostError
from bot.host.doctor.report import Caution
from bot.host.doctor.start import serves_web_board
from bot.web.server import APPLICATION_HEADER
from bot.web.settings import WebSettings

_WAIT = 15.0


def _obstacle(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientSSLError):
        return (
            "Its HTTPS does not work. Check the proxy's certificate, and that the address does not "
            f"lead straight to WEB_PORT. ({error})"
        )
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return "Its name is not known. Check the spelling, and the name's DNS record."
    return (
        "Nothing answers there. Start the proxy or the tunnel, and check the firewall. Some "
        "networks cannot reach their own address, so try it on a phone too."
    )


async def _open_page(session: aiohttp.ClientSession, web: WebSettings, application_id: int) -> URL:
    try:
        async with session.get(web.url) as page:
            answering = page.headers.get(APPLICATION_HEADER)
    except (aiohttp.ClientError, OSError) as error:
        raise HostError(_obstacle(error)) from None
    if page.status in (502, 503, 504):
        raise HostError(
            f"The proxy there cannot reach the bot (HTTP {page.status}). Point it at port "
            f"{web.port}. If it is on another machine, or the bot is in Docker, set "
            "WEB_HOST=0.0.0.0. In Docker also publish the port: see docs/hosting.md."
        )
    if page.status != 200 or answering is None:
        raise HostError(
            f"Something other than this bot answers there (HTTP {page.status}). Point the proxy at "
            f"port {web.port}, and have it strip any path. After an upgrade, restart the bot."
        )
    if not answering:
        raise Caution("The bot there has not logged in yet. Read its log, and try again.")
    if answering != str(application_id):
        raise HostError(
            f"Another 2048 bot answers there. Correct it, or point the proxy at port {web.port}."
        )
    return page.url


async def _open_socket(session: aiohttp.ClientSession, page: URL) -> None:
    """The bot turns away a page that does not say who it is, which shows that both ways work."""
    try:
        async with session.ws_connect(page.join(URL("socket"))) as socket:
            await socket.send_json({})
            await socket.receive_json(timeout=_WAIT)
    except (aiohttp.ClientError, OSError, TypeError, ValueError):
        raise HostError(
            "The page opens, but its WebSocket does not, so no game can load. Have the proxy pass "
            "WebSockets on: with nginx, that is the Upgrade and Connection headers."
        ) from None


async def check_public_url(web: WebSettings, application_id: int) -> str:
    if not await serves_web_board(web.host, web.port or 0):
        raise Caution("Not tried, as the bot is not running here. Start it, and run this again.")
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=_WAIT)) as session:
        await _open_socket(session, await _open_page(session, web, application_id))
    return "It leads to this bot, WebSocket included."
