"""Serving the web board from the bot's own process."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import cast

import discord
from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from bot.access import Access
from bot.common.allowance import Allowance
from bot.common.errors import HostError
from bot.features.sessions.service import Site
from bot.services import Services
from bot.web import limits
from bot.web.activity import Launches
from bot.web.connections import Connections
from bot.web.files import Files
from bot.web.flood_guard import FloodGuard
from bot.web.handshake import Handshake
from bot.web.settings import WebSettings

log = logging.getLogger(__name__)

# Its value is the app's public id, by which `doctor` knows that PUBLIC_URL leads to this bot.
APPLICATION_HEADER = "X-Discord-Application"

_KEEP_ALIVE = 15.0
_STOP_WAIT = 0.5
# Room for every page to come back at once after a restart.
_BACKLOG = 512
_SEND_BUFFER = 32_768


def _throttle() -> Middleware:
    requests = Allowance(limits.REQUESTS)

    @web.middleware
    async def throttle(request: web.Request, handler: Handler) -> web.StreamResponse:
        # A socket is a new connection, and those have a rate of their own.
        if request.path != "/socket":
            await requests.wait()
        return await handler(request)

    return throttle


def _listening(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host.encode("idna"), port), family=family, backlog=_BACKLOG)
    listener.setblocking(False)
    # Or the system would keep megabytes for each page that has stopped reading.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
    return listener


async def _stop(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])


@asynccontextmanager
async def serving(
    settings: WebSettings, services: Services, client: discord.Client
) -> AsyncIterator[None]:
    """With no port it does nothing. Port 0 is any free one, on this machine."""
    for warning in settings.warnings():
        log.warning("%s", warning)
    if settings.port is None:
        yield
        return
    has_activity = bool(settings.client_secret)
    files, connections = Files(has_activity=has_activity), Connections(services)
    site = web.Application(middlewares=[_throttle()])

    async def name_application(_: web.Request, response: web.StreamResponse) -> None:
        response.headers[APPLICATION_HEADER] = str(client.application_id or "")

    site.on_response_prepare.append(name_application)
    # aiohttp would log a traceback for every scanner that sends it something other than HTTP.
    silent = logging.Logger(__name__, logging.CRITICAL)
    runner = web.AppRunner(
        site,
        access_log=None,
        logger=silent,
        keepalive_timeout=_KEEP_ALIVE,
        shutdown_timeout=_STOP_WAIT,
        auto_decompress=False,
    )
    guard = FloodGuard(lambda: cast(web.Server, runner.server)())
    launches = Launches(client, settings.client_secret)
    handshake = Handshake(services, connections, guard, launches, Access(client, services))
    site.add_routes(
        [
            web.get("/", files.page),
            web.get("/socket", handshake.answer),
            web.get("/{version}/{name}", files.file),
        ]
    )
    async with AsyncExitStack() as stack:
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        stack.callback(connections.close)
        try:
            port = stack.enter_context(_listening(settings.host, settings.port))
        except (OSError, UnicodeError) as error:
            raise HostError(
                f"Cannot listen on port {settings.port}. Change WEB_PORT or WEB_HOST. ({error})"
            ) from None
        for job in (guard.accept(port), connections.watch()):
            stack.push_async_callback(_stop, asyncio.create_task(job))
        url = settings.url or f"http://{settings.host}:{port.getsockname()[1]}/"
        services.sessions.site = Site(url, has_activity, settings.is_plain)
        log.info("The web board is on port %s, and its links lead to %s", settings.port, url)
        yield
