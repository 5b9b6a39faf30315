"""The loopback Discord's websocket: identify, heartbeat, dispatch and resume."""

import json
import zlib
from collections import deque

from aiohttp import WSMsgType, web

from tests.rig import payloads


class Session:
    """One shard's session. It outlives its socket, and replays what a resume has missed."""

    def __init__(self, shard):
        self.shard = shard
        self.socket = None
        self.resumes = 0
        self._sequence = 0
        self._backlog = deque(maxlen=1000)

    async def dispatch(self, name, data):
        self._sequence += 1
        event = {"op": 0, "t": name, "s": self._sequence, "d": data}
        self._backlog.append(event)
        await self.socket.send(event)

    async def resume(self, socket, last_seen):
        self.socket = socket
        for event in [event for event in self._backlog if event["s"] > last_seen]:
            await socket.send(event)
        self.resumes += 1
        await self.dispatch("RESUMED", {})


class Socket(web.WebSocketResponse):
    def __init__(self):
        super().__init__(compress=False)
        self._stream = zlib.compressobj(1)

    async def send(self, event):
        frame = self._stream.compress(json.dumps(event).encode())
        try:
            await self.send_bytes(frame + self._stream.flush(zlib.Z_SYNC_FLUSH))
        except ConnectionError:
            await self.close()


class Gateway:
    def __init__(self):
        self.sessions = []
        self.url = None
        self.refusal_code = None
        self.is_silent = False

    def session_for(self, server_id):
        """The latest session of the server's shard."""
        return next(
            session
            for session in reversed(self.sessions)
            if (server_id >> 22) % session.shard[1] == session.shard[0]
        )

    async def serve(self, request):
        socket = Socket()
        await socket.prepare(request)
        if not self.is_silent:
            await socket.send({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type is not WSMsgType.TEXT:
                break
            event = json.loads(frame.data)
            if event["op"] == 1:
                await socket.send({"op": 11})
            elif event["op"] == 2:
                await self._identify(socket, event["d"].get("shard", [0, 1]))
            elif event["op"] == 6:
                await self.sessions[int(event["d"]["session_id"])].resume(socket, event["d"]["seq"])
        return socket

    async def _identify(self, socket, shard):
        if self.refusal_code:
            await socket.close(code=self.refusal_code)
            return
        session = Session(shard)
        session.socket = socket
        ready = {
            "user": payloads.BOT_USER,
            "guilds": [],
            "session_id": str(len(self.sessions)),
            "resume_gateway_url": self.url,
            "shard": shard,
            "application": {"id": str(payloads.APPLICATION_ID), "flags": 0},
        }
        self.sessions.append(session)
        await session.dispatch("READY", ready)
