"""A small Discord on 127.0.0.1: the REST routes that the bot uses, with their rules and faults."""

import asyncio
import itertools
import json
import time
from collections import OrderedDict, deque
from contextlib import asynccontextmanager
from email.utils import formatdate

from aiohttp import web

from tests.rig import limits, payloads
from tests.rig.commands import Commands
from tests.rig.gateway import Gateway
from tests.rig.messages import LOADING, Interaction, Message
from tests.rig.network import Network, answer, body_and_files, error, has_files

TOKEN = "loopback.secret.token"
REMEMBERED = 12_000
DISCORD_EPOCH = 1_420_070_400_000


def authorised(handler):
    """A route that wants the bot's token."""

    async def handle(request):
        is_ours = request.headers.get("Authorization") == f"Bot {TOKEN}"
        return await handler(request) if is_ours else error(401, 0)

    return handle


class Discord:
    def __init__(self):
        self.network = Network()
        self.gateway = Gateway(self.network)
        self.port = None
        self.recommended_shards = 1
        # How many more times the bot may identify, and the seconds until that is 1,000 again.
        self.logins_left, self.logins_reset_in = 1000, 0
        # The (status, code) that every request with a file gets.
        self.upload_fault = None
        self.commands = Commands()
        self.syncs = 0
        self.closed_servers = set()
        self.posted = deque(maxlen=100)
        self.versions_kept = None
        # Discord's own time over a callback or a sync. The way there and back is the network's.
        self.latency = 0.0
        self.deadline = 3.0
        # The seconds by which Discord's clock is ahead of the host's.
        self.clock_ahead = 0.0
        # The (status, code) that the next callbacks get, the next edits and follow-ups, and syncs.
        self.faults = deque()
        self.webhook_faults = deque()
        self.sync_faults = deque()
        # The same for callbacks that take effect all the same, as behind a failing proxy.
        self.faults_after_landing = deque()
        self.past_limits = []
        self.interactions_sent = 0
        # The last to be started.
        self.bot = None
        self._interactions = OrderedDict()
        self._increments = itertools.count()

    def now(self):
        return time.time() + self.clock_ahead

    def snowflake(self):
        return int(self.now() * 1000 - DISCORD_EPOCH) << 22 | next(self._increments) % 2**22

    async def interact(self, player, kind, data, message=None, via=None):
        interaction = Interaction(player, kind, data, message)
        self.send([interaction], via)
        return interaction

    def send(self, interactions, via=None):
        """Make the interactions happen in one instant. Their three seconds start now."""
        instant = time.perf_counter()
        self.interactions_sent += len(interactions)
        for interaction in interactions:
            interaction.id, interaction.sent_at = self.snowflake(), instant
            event = interaction.event.replace(payloads.ID_TO_COME, str(interaction.id))
            interaction.event = None
            self._interactions[f"interaction-token-{interaction.id}"] = interaction
            if len(self._interactions) > REMEMBERED:
                self._interactions.popitem(last=False)
            for session in via or [self.gateway.session_for(interaction.player.guild_id)]:
                session.dispatch("INTERACTION_CREATE", event)

    def post(self, channel_id, body, files):
        message = Message(self.snowflake(), channel_id, self.versions_kept)
        message.write(body, files)
        self.posted.append(message)
        return message

    def routes(self):
        def always(data):
            async def handle(_):
                return answer(data())

            return authorised(handle)

        def gateway():
            limit = {"total": 1000, "remaining": self.logins_left, "max_concurrency": 1}
            limit["reset_after"] = round(1000 * self.logins_reset_in)
            shards = self.recommended_shards
            return {"url": self.gateway.url, "shards": shards, "session_start_limit": limit}

        return [
            web.get("/", self.gateway.serve),
            web.get("/api/users/@me", always(lambda: payloads.BOT_USER)),
            web.get("/api/oauth2/applications/@me", always(lambda: payloads.APPLICATION)),
            web.get("/api/gateway", self._gateway_url),
            web.get("/api/gateway/bot", always(gateway)),
            web.route("*", "/api/applications/{app}/commands", self._sync),
            web.route("*", "/api/applications/{app}/guilds/{server}/commands", self._sync),
            web.post("/api/interactions/{id}/{token}/callback", self._callback),
            web.route("*", "/api/webhooks/{app}/{token}/messages/{message}", self._webhook),
            web.post("/api/webhooks/{app}/{token}", self._webhook),
        ]

    @web.middleware
    async def front_door(self, request, handler):
        try:
            is_refused = self.upload_fault and has_files(request)
            response = error(*self.upload_fault) if is_refused else await handler(request)
        except limits.PastLimit as refusal:
            self.past_limits.append(refusal)
            response = error(400, 50035)
        if self.clock_ahead:
            response.headers["Date"] = formatdate(self.now(), usegmt=True)
        return response

    async def _gateway_url(self, _):
        return answer({"url": self.gateway.url})

    async def _sync(self, request):
        guild_id = int(request.match_info.get("server", 0)) or None
        if guild_id in self.closed_servers:
            return error(403, 50001)
        await asyncio.sleep(self.latency)
        if request.method == "GET":
            is_full = request.query.get("with_localizations") == "true"
            return answer(self.commands.listed(guild_id, is_full))
        if self.sync_faults:
            return error(*self.sync_faults.popleft())
        if not self.commands.overwrite(guild_id, await request.json()):
            return error(400, 50240)
        self.syncs += 1
        return answer(self.commands.listed(guild_id))

    def _write(self, interaction, message, body, files):
        if message is None:
            message = self.post(interaction.channel_id, body, files)
        else:
            message.write(body, files)
        if body.get("components"):
            interaction.written.append((message, message.screen))
            interaction.shown_at = interaction.shown_at or time.perf_counter()
            interaction.shown.set()
        return message

    async def _callback(self, request):
        if not (interaction := self._interactions.get(request.match_info["token"])):
            return error(404, 10062)
        interaction.requests += 1
        body, files = await body_and_files(request)
        if self.latency:
            await asyncio.sleep(self.latency)
        waited = time.perf_counter() - interaction.sent_at
        if interaction.fault or self.faults:
            return error(*(interaction.fault or self.faults.popleft()))
        if interaction.callback_type:
            return error(400, 40060)
        if waited > self.deadline:
            return error(404, 10062)
        if _too_large(interaction, files):
            return error(413, 40005)
        kind, data = body["type"], body.get("data") or {}
        about, resource = {"id": str(interaction.id), "type": kind}, json.dumps({"type": kind})
        if kind in (4, 5, 7):
            edited = interaction.original if kind == 7 else None
            if kind == 5:
                data["flags"] = data.get("flags", 0) | LOADING
            interaction.original = self._write(interaction, edited, data, files)
            resource = f'{{"type": {kind}, "message": {interaction.original.json}}}'
        elif kind == 9:
            limits.check_modal(data)
            interaction.modal = data
        elif kind == 12:
            instance = about["activity_instance_id"] = f"i-{interaction.channel_id}"
            resource = json.dumps({"type": kind, "activity_instance": {"id": instance}})
        interaction.callback_type, interaction.callback_had_files = kind, bool(files)
        interaction.answer_time = waited
        interaction.acknowledged.set()
        if self.faults_after_landing:
            return error(*self.faults_after_landing.popleft())
        return answer(f'{{"interaction": {json.dumps(about)}, "resource": {resource}}}')

    async def _webhook(self, request):
        if not (interaction := self._interactions.get(request.match_info["token"])):
            return error(401, 50027)
        interaction.requests += 1
        if interaction.fault or self.webhook_faults:
            return error(*(interaction.fault or self.webhook_faults.popleft()))
        if not interaction.callback_type:
            return error(404, 10015)
        message = interaction.original
        if request.method == "POST":
            # The first follow-up takes the place of a placeholder.
            message = message if message and message.is_loading else None
        else:
            if (name := request.match_info["message"]) != "@original":
                message = {str(own.id): own for own, _ in interaction.written}.get(name)
            if message is None or message.is_deleted:
                return error(404, 10008)
        if request.method == "GET":
            return answer(message.json)
        if request.method == "DELETE":
            message.is_deleted = True
            return web.Response(status=204)
        body, files = await body_and_files(request)
        if _too_large(interaction, files):
            return error(413, 40005)
        return answer(self._write(interaction, message, body, files).json)


def _too_large(interaction, files):
    return any(len(content) > interaction.player.upload_limit for content in files.values())


@asynccontextmanager
async def loopback_discord(*route_makers, port=0, middlewares=()):
    """Each route maker takes the Discord, and returns further aiohttp routes. Those come first."""
    discord = Discord()
    site = web.Application(
        client_max_size=26 * 1024 * 1024,
        middlewares=[discord.network.carry, discord.front_door, *middlewares],
    )
    for make in (*route_makers, Discord.routes):
        site.add_routes(make(discord))
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", port, backlog=8192).start()
    discord.port = runner.addresses[0][1]
    discord.gateway.url = f"ws://127.0.0.1:{discord.port}/"
    try:
        yield discord
    finally:
        discord.network.cut()
        await runner.cleanup()
