"""A small Discord on 127.0.0.1: the REST routes that the bot uses, with their rules and faults."""

import asyncio
import json
import re
import time
from collections import deque
from contextlib import asynccontextmanager

from aiohttp import web

from tests.rig import payloads
from tests.rig.gateway import Gateway
from tests.rig.screen import Screen

TOKEN = "loopback.secret.token"
REMEMBERED = 3000
EPHEMERAL = 64
DISCORD_EPOCH = 1_420_070_400_000


def _json(data, status=200, **headers):
    # discord.py takes this content type only without a charset.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _error(status, code):
    # A 429 is retried only if it came through Discord's proxy.
    return _json({"code": code, "message": "refused", "retry_after": 0.1}, status, Via="1.1 google")


async def _body(request):
    if request.content_type == "application/json":
        return await request.json(), {}
    # aiohttp's reader would cost more than the bot does, and the time would count against the bot.
    boundary = request.headers["Content-Type"].partition("boundary=")[2]
    parts = {}
    for part in (await request.read()).split(f"--{boundary}".encode())[1:-1]:
        headers, _, content = part.partition(b"\r\n\r\n")
        parts[re.findall(rb'name="(.*?)"', headers)[-1].decode()] = content[:-2]
    return json.loads(parts.pop("payload_json")), parts


class Message:
    def __init__(self, message_id, channel_id):
        self.id = message_id
        self.channel_id = channel_id
        self.payload = {"flags": 0}

    def write(self, body, files):
        self.payload = payloads.message(self.id, self.channel_id, body, self.payload["flags"])
        self.screen = Screen(self.payload["components"])
        self.files = files

    @property
    def is_private(self):
        return bool(self.payload["flags"] & EPHEMERAL)


class Interaction:
    def __init__(self, interaction_id, channel_id, original):
        self.id = interaction_id
        self.channel_id = channel_id
        self.original = original
        self.sent_at = time.perf_counter()
        self.callback_type = None
        self.answer_time = None
        self.requests = 0
        # Each message that was written, with what it showed just then.
        self.written = []
        self.acknowledged = asyncio.Event()
        self.shown = asyncio.Event()

    @property
    def message(self):
        return self.written[-1][0]

    @property
    def screen(self):
        return self.written[-1][1]


class Discord:
    def __init__(self):
        self.gateway = Gateway()
        self.port = None
        self.recommended_shards = 1
        # By server id, or None for the global ones.
        self.commands = {}
        self.syncs = 0
        self.closed_servers = set()
        self.posted = deque(maxlen=100)
        self.latency = 0.0
        self.deadline = 3.0
        # The (status, code) of the answers that the next callbacks get.
        self.faults = deque()
        self._interactions = {}
        self._last_id = 0

    def snowflake(self):
        self._last_id = max(self._last_id + 1, int(time.time() * 1000 - DISCORD_EPOCH) << 22)
        return self._last_id

    async def interact(self, player, kind, data, message=None, via=None):
        interaction = Interaction(self.snowflake(), player.channel_id, message)
        event = payloads.interaction(
            interaction.id, player, kind, data, message and message.payload
        )
        self._interactions[event["token"]] = interaction
        if len(self._interactions) > REMEMBERED:
            del self._interactions[next(iter(self._interactions))]
        for session in via or [self.gateway.session_for(player.server_id)]:
            await session.dispatch("INTERACTION_CREATE", event)
        return interaction

    def routes(self):
        def authorised(answer):
            async def handle(request):
                is_ours = request.headers.get("Authorization") == f"Bot {TOKEN}"
                return _json(answer()) if is_ours else _error(401, 0)

            return handle

        def gateway():
            limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            shards = self.recommended_shards
            return {"url": self.gateway.url, "shards": shards, "session_start_limit": limit}

        return [
            web.get("/", self.gateway.serve),
            web.get("/api/users/@me", authorised(lambda: payloads.BOT_USER)),
            web.get("/api/oauth2/applications/@me", authorised(lambda: payloads.APPLICATION)),
            web.get("/api/gateway/bot", authorised(gateway)),
            web.put("/api/applications/{app}/commands", self._sync),
            web.put("/api/applications/{app}/guilds/{server}/commands", self._sync),
            web.post("/api/interactions/{id}/{token}/callback", self._callback),
            web.patch("/api/webhooks/{app}/{token}/messages/@original", self._webhook),
            web.post("/api/webhooks/{app}/{token}", self._webhook),
        ]

    async def _sync(self, request):
        server_id = int(request.match_info.get("server", 0)) or None
        if server_id in self.closed_servers:
            return _error(403, 50001)
        commands = await request.json()
        await asyncio.sleep(self.latency)
        self.syncs += 1
        self.commands[server_id] = [command["name"] for command in commands]
        return _json([{**command, "id": "1", "application_id": "1"} for command in commands])

    def _write(self, interaction, message, body, files):
        if message is None:
            message = Message(self.snowflake(), interaction.channel_id)
            self.posted.append(message)
        message.write(body, files)
        if body.get("components"):
            interaction.written.append((message, message.screen))
            interaction.shown.set()
        return message

    async def _callback(self, request):
        interaction = self._interactions[request.match_info["token"]]
        interaction.requests += 1
        body, files = await _body(request)
        if self.latency:
            await asyncio.sleep(self.latency)
        waited = time.perf_counter() - interaction.sent_at
        if self.faults:
            return _error(*self.faults.popleft())
        if interaction.callback_type:
            return _error(400, 40060)
        if waited > self.deadline:
            return _error(404, 10062)
        kind = interaction.callback_type = body["type"]
        interaction.answer_time = waited
        interaction.acknowledged.set()
        answer = {"interaction": {"id": str(interaction.id), "type": kind}}
        if kind in (4, 5, 7):
            edited = interaction.original if kind == 7 else None
            interaction.original = self._write(interaction, edited, body.get("data") or {}, files)
            answer["resource"] = {"type": kind, "message": interaction.original.payload}
        return _json(answer)

    async def _webhook(self, request):
        interaction = self._interactions[request.match_info["token"]]
        interaction.requests += 1
        if not interaction.callback_type:
            return _error(404, 10015)
        edited = interaction.original if request.method == "PATCH" else None
        return _json(self._write(interaction, edited, *await _body(request)).payload)


@asynccontextmanager
async def loopback_discord():
    discord = Discord()
    site = web.Application(client_max_size=11 * 1024 * 1024)
    site.add_routes(discord.routes())
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=2048).start()
    discord.port = runner.addresses[0][1]
    discord.gateway.url = f"ws://127.0.0.1:{discord.port}/"
    try:
        yield discord
    finally:
        await runner.cleanup()
