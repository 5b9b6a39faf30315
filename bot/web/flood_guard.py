"""The port itself. A flood is held back here, before aiohttp spends anything on reading it."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from bot.common.allowance import Allowance
from bot.web import limits

# So that no one connection holds the event loop for long.
_READ_SIZE = 2048


class FloodGuard:
    """Takes connections at a steady rate, and counts them."""

    def __init__(self, new_handler: Callable[[], asyncio.Protocol]) -> None:
        self._new_handler = new_handler
        # Those that are no player's page, oldest first.
        self._anonymous: dict[object, asyncio.Transport] = {}
        self._count = 0
        self._anonymous_bytes = Allowance(limits.ANONYMOUS_BYTES)

    async def accept(self, port: socket.socket) -> None:
        """Callers past the rate wait in the system's queue: even refusing them would take time."""
        loop, calls = asyncio.get_running_loop(), Allowance(limits.CALLS)
        while True:
            await calls.wait()
            # The caller has gone already, or there is no file handle to spare.
            with suppress(OSError):
                caller, _ = await loop.sock_accept(port)
                await loop.connect_accepted_socket(lambda: _Metered(self), caller)

    def admit(self, transport: asyncio.Transport) -> asyncio.Protocol | None:
        is_full = self._count >= limits.MOST_CONNECTIONS
        if is_full and not self._anonymous:
            return None
        if is_full:
            # Not the newcomer, or idle connections could keep players out.
            self._anonymous.pop(next(iter(self._anonymous))).abort()
        self._anonymous[transport] = transport
        self._count += 1
        return self._new_handler()

    def charge(self, transport: asyncio.Transport, size: int) -> None:
        """Strangers share one budget. One that overdraws it is not read until it is earned."""
        if transport in self._anonymous and (wait := self._anonymous_bytes.borrow(size)):
            transport.pause_reading()
            asyncio.get_running_loop().call_later(wait, transport.resume_reading)

    def mark_signed_in(self, transport: object) -> None:
        if signed_in := self._anonymous.pop(transport, None):
            signed_in.resume_reading()

    def forget(self, transport: asyncio.Transport) -> None:
        self._anonymous.pop(transport, None)
        self._count -= 1


class _Metered(asyncio.BufferedProtocol):
    """Passes a connection on to aiohttp a little at a time, and cuts one that sends too much."""

    _handler: asyncio.Protocol | None = None

    def __init__(self, guard: FloodGuard) -> None:
        self._guard = guard
        self._buffer = bytearray(_READ_SIZE)
        self._bytes = Allowance(limits.BYTES)
        self._received = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._handler = self._guard.admit(self._transport)
        if self._handler:
            self._handler.connection_made(transport)
        else:
            self._transport.abort()

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        if self._handler and self._bytes.take(nbytes):
            self._handler.data_received(bytes(self._buffer[:nbytes]))
            self._received += nbytes
            if self._received > limits.FIRST_BYTES:
                self._guard.charge(self._transport, nbytes)
        else:
            self._transport.abort()

    def pause_writing(self) -> None:
        # It has stopped reading. Nothing that is sent is large enough to get here by itself.
        self._transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        if self._handler:
            self._guard.forget(self._transport)
            self._handler.connection_lost(exc)
