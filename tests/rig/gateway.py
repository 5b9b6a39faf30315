"""The loopback Discord's websocket: identify, heartbeat, dispatch and resume."""

import asyncio
import json
import time
import zlib
from collections import deque
from contextlib import contextmanager, suppress
from functools import partial

from aiohttp import WSMsgType, web

from tests.rig import payloads


class Session:
    """One shard's session. It outlives its socket, and replays what a resume has missed."""

    def __init__(self, shard):
        self.shard = shard
        self.socket = None
        self.resumes = 0
        self._sequence = 0
        self._backlog = deque(maxlen=6000)

    def serves(self, guild_id):
        return ((guild_id or 0) >> 22) % self.shard[1] == self.shard[0]

    def dispatch(self, name, data):
        """Send an event. Its data may be JSON already."""
        self._sequence += 1
        data = data if isinstance(data, str) else json.dumps(data)
        event = f'{{"op": 0, "t": "{name}", "s": {self._sequence}, "d": {data}}}'
        self._backlog.append((self._sequence, event))
        self.socket.send(event)

    def resume(self, socket, last_seen):
        self.socket = socket
        for sequence, event in self._backlog:
            if sequence > last_seen:
                socket.send(event)
        self.resumes += 1
        self.dispatch("RESUMED", {})


def _packer(compression):
    """discord.py asks for zstd wherever it can, which is always from Python 3.14."""
    if compression == "zstd-stream":
        from compression.zstd import ZstdCompressor

        return partial(ZstdCompressor().compress, mode=ZstdCompressor.FLUSH_BLOCK)
    stream = zlib.compressobj(1)
    return lambda event: stream.compress(event) + stream.flush(zlib.Z_SYNC_FLUSH)


class Socket(web.WebSocketResponse):
    def __init__(self, network, compression):
        super().__init__(compress=False)
        self._network = network
        self._pack = _packer(compression)
        self._on_the_way = asyncio.Queue()

    def send(self, event):
        self._on_the_way.put_nowait((time.perf_counter() + self._network.gateway_delay, event))

    async def deliver(self, flowing):
        """Hand over each event in order, when it is due."""
        with suppress(ConnectionError):
            while True:
                due, event = await self._on_the_way.get()
                if (early := due - time.perf_counter()) > 0:
                    await asyncio.sleep(early)
                await flowing.wait()
                await self.send_bytes(self._pack(event.encode()))
                # In a burst, the first answers must not wait until the last event has gone.
                if self._on_the_way.qsize() % 100 == 99:
                    await asyncio.sleep(0)


class Gateway:
    def __init__(self, network):
        self.sessions = []
        # By id: those that the bot is a member of. See tests/rig/servers.py.
        self.servers = {}
        self.url = None
        self.refusal_code = None
        self.is_silent = False
        # What the next connections meet: an HTTP status, or None to be dropped before the greeting.
        self.faults = deque()
        self.connections = 0
        self._network = network
        self._flowing = asyncio.Event()
        self._flowing.set()

    def session_for(self, guild_id):
        """The latest session of the server's shard. Direct messages go to shard 0."""
        return next(session for session in reversed(self.sessions) if session.serves(guild_id))

    def dispatch(self, name, data, guild_id=None):
        self.session_for(guild_id).dispatch(name, data)

    @contextmanager
    def stalled(self):
        """Hold back every event, and deliver them all at the end."""
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()

    async def serve(self, request):
        self.connections += 1
        socket = Socket(self._network, request.query.get("compress"))
        if self.faults:
            if status := self.faults.popleft():
                return web.Response(status=status)
            await socket.prepare(request)
            return socket
        await socket.prepare(request)
        delivering = asyncio.create_task(socket.deliver(self._flowing))
        try:
            await self._listen(socket)
        finally:
            delivering.cancel()
        return socket

    async def _listen(self, socket):
        if not self.is_silent:
            socket.send(json.dumps({"op": 10, "d": {"heartbeat_interval": 41250}}))
        async for frame in socket:
            if frame.type is not WSMsgType.TEXT:
                break
            event = json.loads(frame.data)
            if event["op"] == 1:
                socket.send(json.dumps({"op": 11}))
            elif event["op"] == 2:
                await self._identify(socket, event["d"].get("shard", [0, 1]))
            elif event["op"] == 6:
                self.sessions[int(event["d"]["session_id"])].resume(socket, event["d"]["seq"])

    async def _identify(self, socket, shard):
        if self.refusal_code:
            await socket.close(code=self.refusal_code)
            return
        session = Session(shard)
        session.socket = socket
        servers = [each for each in self.servers.values() if session.serves(each.id)]
        ready = {
            "user": payloads.BOT_USER,
            "guilds": [{"id": str(server.id), "unavailable": True} for server in servers],
            "session_id": str(len(self.sessions)),
            "resume_gateway_url": self.url,
            "shard": shard,
            "application": {"id": str(payloads.APPLICATION_ID), "flags": 0},
        }
        self.sessions.append(session)
        session.dispatch("READY", ready)
        for server in servers:
            session.dispatch("GUILD_CREATE", server.payload)
