"""A page's WebSocket, from its first message to its last: who it is, and why it has to go."""

import asyncio
from contextlib import suppress

import discord
from aiohttp import WSMsgType, web

from bot.common.errors import BusyReason, Refusal
from bot.common.ids import new_id
from bot.features.sessions.errors import WebReason
from bot.features.sessions.models import WebSession
from bot.game.models import Actor, GameSlot
from bot.game.modes import Mode
from bot.i18n.language import language_for, use_language
from bot.services import Services
from bot.web import activity, errors, limits, protocol
from bot.web.connection import send
from bot.web.connections import Connections
from bot.web.files import browser_language
from bot.web.flood_guard import FloodGuard
from bot.web.labels import wording

_HEARTBEAT = 30.0
_CLOSE_WAIT = 1.0


async def _first_message(socket: web.WebSocketResponse) -> object:
    async with asyncio.timeout(limits.HELLO_WAIT):
        frame = await socket.receive()
    return protocol.read(frame.data) if frame.type is WSMsgType.TEXT else None


async def _say_goodbye(socket: web.WebSocketResponse, error: Exception) -> None:
    if not isinstance(error, ConnectionError | TimeoutError):
        with suppress(ConnectionError):
            await send(socket, errors.goodbye(error))


class Handshake:
    def __init__(
        self,
        services: Services,
        connections: Connections,
        guard: FloodGuard,
        client: discord.Client,
        secret: str,
    ) -> None:
        self._services = services
        self._connections = connections
        self._guard = guard
        self._client = client
        self._secret = secret
        self._launches = limits.Allowance(limits.LAUNCHES)

    async def answer(self, request: web.Request) -> web.WebSocketResponse:
        # No cookie lets anyone in, so another site's page gains nothing by connecting.
        socket = web.WebSocketResponse(
            timeout=_CLOSE_WAIT,
            heartbeat=_HEARTBEAT,
            compress=False,
            max_msg_size=limits.MESSAGE_SIZE + 1,
        )
        await socket.prepare(request)
        try:
            session, access_token = await self._identify(await _first_message(socket))
            chosen = (await self._services.preferences.of(session.slot.player_id)).language
        except Exception as error:
            with use_language(browser_language(request)):
                await _say_goodbye(socket, error)
        else:
            with use_language(language_for(chosen or session.locale)):
                await self._serve(request, socket, session, access_token)
        return socket

    async def _serve(
        self,
        request: web.Request,
        socket: web.WebSocketResponse,
        session: WebSession,
        access_token: str | None,
    ) -> None:
        try:
            key = await self._services.sessions.key(session)
            with self._connections.add(socket, session) as connection:
                self._guard.mark_signed_in(request.transport)
                await connection.serve(
                    {"type": "welcome", "key": key, "accessToken": access_token, **wording()}
                )
        except Exception as error:
            await _say_goodbye(socket, error)

    async def _identify(self, message: object) -> tuple[WebSession, str | None]:
        if not self._services.clock.is_known.is_set():
            raise Refusal(BusyReason.RESTARTING)
        match message:
            case protocol.Hello(tokens):
                return await self._services.sessions.enter(tokens), None
            case protocol.Launch(code, instance):
                if not self._secret or not self._client.application_id:
                    raise Refusal(WebReason.UNPROVEN)
                if not self._launches.take():
                    raise Refusal(WebReason.FULL)
                proof = await activity.prove(self._client, self._secret, code, instance)
                session = await self._services.sessions.launched(proof.player_id, instance)
                return session or await self._own_game(proof, instance), proof.access_token
            case _:
                raise Refusal(WebReason.NOT_UNDERSTOOD)

    async def _own_game(self, proof: activity.Proof, instance: str) -> WebSession:
        """For a player who came from Discord's launcher, or joined a friend, not from a board."""
        services, now = self._services, self._services.clock.now()
        who = (proof.player_id, proof.name, proof.guild_id, proof.channel_id)
        actor = Actor(new_id(now), int(now), *who)
        slot = GameSlot(Mode.SOLO, proof.player_id)
        await services.games.open(actor, slot)
        return await services.sessions.begin(actor, slot, proof.locale, instance)
