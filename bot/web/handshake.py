"""A page's WebSocket, from its first message to its last: who it is, and why it has to go."""

import asyncio
from contextlib import suppress

from aiohttp import WSMsgType, hdrs, web

from bot.access import Access
from bot.common.errors import BusyReason, Refusal
from bot.common.ids import new_id
from bot.db.erase_guard import guarding_erases
from bot.features.sessions.errors import WebReason
from bot.features.sessions.models import SignIn
from bot.game.models import Actor, GameSlot
from bot.game.modes import Mode
from bot.i18n.language import use_language
from bot.services import Services
from bot.web import errors, limits, protocol, screens, user_agent, watcher
from bot.web.activity import Launches, Proof
from bot.web.connections import Connections
from bot.web.files import browser_language
from bot.web.flood_guard import FloodGuard
from bot.web.protocol import send
from bot.web.viewer import Viewer

_HEARTBEAT = 30.0
_CLOSE_WAIT = 1.0


async def _hello(
    request: web.Request, socket: web.WebSocketResponse
) -> protocol.Hello | protocol.Watch:
    async with asyncio.timeout(limits.HELLO_WAIT):
        frame = await socket.receive()
    if frame.type in (WSMsgType.PING, WSMsgType.PONG, WSMsgType.BINARY) and request.transport:
        # No page begins so. It is left unread for its time, as one that is cut comes straight back.
        transport = request.transport
        transport.pause_reading()
        await asyncio.sleep(limits.HELLO_WAIT)
        transport.abort()
        raise ConnectionResetError
    hello = protocol.read(frame.data) if frame.type is WSMsgType.TEXT else None
    if not isinstance(hello, protocol.Hello | protocol.Watch):
        raise Refusal(WebReason.NOT_UNDERSTOOD)
    return hello


class Handshake:
    def __init__(
        self,
        services: Services,
        connections: Connections,
        guard: FloodGuard,
        launches: Launches,
        access: Access,
    ) -> None:
        self._services = services
        self._connections = connections
        self._guard = guard
        self._launches = launches
        self._access = access

    async def answer(self, request: web.Request) -> web.WebSocketResponse:
        # No cookie lets anyone in, so another site's page gains nothing by connecting.
        socket = web.WebSocketResponse(
            timeout=_CLOSE_WAIT,
            heartbeat=_HEARTBEAT,
            autoping=False,
            compress=False,
            max_msg_size=limits.MESSAGE_SIZE + 1,
        )
        await socket.prepare(request)
        viewer = None
        try:
            with use_language(browser_language(request)):
                hello = await _hello(request, socket)
                if not self._services.clock.is_known.is_set():
                    raise Refusal(BusyReason.RESTARTING)
                if isinstance(hello, protocol.Watch):
                    await self._watch(request, socket, hello.route)
                    return socket
                agent = request.headers.get(hdrs.USER_AGENT, "")
                sign_in, access_token = await self._identify(hello, agent)
            self._guard.mark_signed_in(request.transport)
            if request.transport:
                request.transport.set_write_buffer_limits(limits.UNREAD_BYTES)
            viewer = Viewer(self._services, self._access, sign_in)
            # Before anything else can fail, as a link that has been used gives no second key.
            await send(socket, {"type": "key", "key": sign_in.key, "accessToken": access_token})
            route = hello.route or screens.route_of(sign_in.link)
            async with self._connections.add(socket, viewer, hello.page) as connection:
                await connection.serve(route)
        except (ConnectionError, TimeoutError):
            pass
        except Exception as error:
            language = viewer.language if viewer else browser_language(request)
            with use_language(language), suppress(ConnectionError):
                await send(socket, errors.goodbye(error))
        return socket

    async def _watch(self, request: web.Request, socket: web.WebSocketResponse, route: str) -> None:
        subject = await self._services.watching.enter(route)
        self._guard.mark_signed_in(request.transport)
        await watcher.serve(socket, self._services, self._connections.feeds, subject, route)

    async def _identify(self, hello: protocol.Hello, agent: str) -> tuple[SignIn, str | None]:
        match hello.proof:
            case protocol.Key(key, link, claimant):
                label = user_agent.label(agent)
                return await self._services.sessions.enter(key, link, claimant, label), None
            case protocol.Launch(code, instance):
                with guarding_erases():
                    proof = await self._launches.prove(code, instance)
                    return await self._launch(proof, instance, agent), proof.access_token
            case protocol.FailedLaunch(reason):
                raise self._launches.failure(reason)

    async def _launch(self, proof: Proof, instance: str, agent: str) -> SignIn:
        services, now = self._services, self._services.clock.now()
        who = (proof.player_id, proof.name, proof.guild_id, proof.channel_id)
        actor = Actor(new_id(now), int(now), *who)
        # Someone who has joined a friend may never have used the bot.
        if proof.guild_id not in await services.used_guilds.of(actor.player_id):
            await services.games.open(actor, GameSlot(Mode.SOLO, actor.player_id))
        await services.used_guilds.note(actor)
        label = user_agent.label(agent, is_activity=True)
        return await services.sessions.launch(actor, proof.locale, instance, label)
