"""A page's WebSocket, from its first message to its last: who it is, and why it has to go."""

import asyncio
from contextlib import suppress

import discord
from aiohttp import WSMsgType, web

from bot.common.errors import Refusal
from bot.common.ids import new_id
from bot.features.sessions.errors import WebReason
from bot.features.sessions.models import Sitting
from bot.game.errors import PlayReason
from bot.game.models import Seat, Visit
from bot.game.modes import Mode
from bot.i18n.language import language_for, speaking
from bot.services import Services
from bot.web import activity, limits, protocol
from bot.web import errors as failures
from bot.web.connection import send
from bot.web.connections import Room
from bot.web.files import browser_language
from bot.web.flood_guard import Gate
from bot.web.labels import wording

_HEARTBEAT = 30.0
_CLOSE_WAIT = 1.0


async def _first_message(socket: web.WebSocketResponse) -> object:
    async with asyncio.timeout(limits.HELLO_WAIT):
        frame = await socket.receive()
    return protocol.read(frame.data) if frame.type is WSMsgType.TEXT else None


async def _see_off(socket: web.WebSocketResponse, error: Exception) -> None:
    if not isinstance(error, ConnectionError | TimeoutError):
        with suppress(ConnectionError):
            await send(socket, failures.goodbye(error))


class Door:
    def __init__(
        self, services: Services, room: Room, gate: Gate, client: discord.Client, secret: str
    ) -> None:
        self._services = services
        self._room = room
        self._gate = gate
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
            sitting, access_token = await self._identify(await _first_message(socket))
            chosen = (await self._services.preferences.of(sitting.seat.player_id)).language
        except Exception as error:
            with speaking(browser_language(request)):
                await _see_off(socket, error)
        else:
            with speaking(language_for(chosen or sitting.locale)):
                await self._host(request, socket, sitting, access_token)
        return socket

    async def _host(
        self,
        request: web.Request,
        socket: web.WebSocketResponse,
        sitting: Sitting,
        access_token: str | None,
    ) -> None:
        try:
            key = await self._services.sittings.key(sitting)
            with self._room.seat(socket, sitting) as screen:
                self._gate.vouch_for(request.transport)
                await screen.serve(
                    {"type": "welcome", "key": key, "accessToken": access_token, **wording()}
                )
        except Exception as error:
            await _see_off(socket, error)

    async def _identify(self, message: object) -> tuple[Sitting, str | None]:
        if not self._services.clock.is_known.is_set():
            raise Refusal(PlayReason.RESTARTING)
        match message:
            case protocol.Hello(tokens):
                return await self._services.sittings.enter(tokens), None
            case protocol.Launch(code, instance):
                if not self._secret or not self._client.application_id:
                    raise Refusal(WebReason.UNPROVEN)
                if not self._launches.take():
                    raise Refusal(WebReason.FULL)
                proof = await activity.prove(self._client, self._secret, code, instance)
                sitting = await self._services.sittings.launched(proof.player_id, instance)
                return sitting or await self._own_game(proof, instance), proof.access_token
            case _:
                raise Refusal(WebReason.NOT_UNDERSTOOD)

    async def _own_game(self, proof: activity.Proof, instance: str) -> Sitting:
        """For a player who came from Discord's launcher, or joined a friend, not from a board."""
        services, now = self._services, self._services.clock.now()
        who = (proof.player_id, proof.name, proof.server_id, proof.channel_id)
        visit = Visit(new_id(now), int(now), *who)
        seat = Seat(Mode.SOLO, proof.player_id)
        await services.core.open(visit, seat)
        return await services.sittings.begin(visit, seat, proof.locale, instance)
