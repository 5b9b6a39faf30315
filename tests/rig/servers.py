"""Servers on the loopback Discord that the bot is a member of: their channels, posts and roles."""

import asyncio
import json
import time
from collections import deque

from aiohttp import web

from bot.common.clock import DAY
from bot.common.ids import new_id
from bot.engine.challenge import CHALLENGE_RULES, new_challenge
from bot.game import guild_store, scores
from bot.game import store as games
from bot.game.ladders import Ladder
from bot.game.models import GameSlot, SavedGame
from bot.game.modes import Mode
from tests.rig import arrange, payloads
from tests.rig.loopback import authorised
from tests.rig.network import answer, body_and_files, error
from tests.rig.player import SERVER_ID, Player

MANAGE_SERVER = 1 << 5
VIEW_CHANNEL = 1 << 10
SEND_MESSAGES = 1 << 11
MANAGE_ROLES = 1 << 28


class Server:
    """Make it before the bot starts. Its players type in one channel, and posts go to another."""

    def __init__(self, discord, number=0):
        self.discord = discord
        self.id = SERVER_ID + (number << 22)
        self.name = f"server{number}"
        self.play_id, self.news_id = self.id + 1, self.id + 2
        self.role_id, self.bots_role_id = self.id + 3, self.id + 4
        self.roles = {
            self.id: payloads.EVERYDAY_PERMISSIONS,
            self.role_id: 0,
            self.bots_role_id: MANAGE_ROLES,
        }
        # A channel that the bot may not view, if the server is to have one.
        self.hidden_id = None
        self.posts = []
        self.holders = set()
        # The ids of those who have left, who are timed out, and who may not write.
        self.left, self.timed_out, self.muted = set(), set(), set()
        self.owner_id = 1
        # When each request came.
        self.requests = []
        # The (status, code) that the next posts get, and the next changes of a role.
        self.post_faults, self.role_faults = deque(), deque()
        self.edit_faults = deque()
        # While this is clear, a post is made but its answer waits.
        self.answering = asyncio.Event()
        self.answering.set()
        self.by_nonce = {}
        discord.gateway.servers[self.id] = self

    def member(self, number=1, permissions=0):
        player = Player(self.discord, number, self.id)
        player.bot_is_member = True
        player.permissions |= permissions
        return player

    @property
    def channels(self):
        channel = {"type": 0, "name": "chat", "position": 0, "guild_id": str(self.id)}
        denied = {"type": 1, "allow": "0", "deny": str(SEND_MESSAGES)}
        channel["permission_overwrites"] = [denied | {"id": str(each)} for each in self.muted]
        return [channel | {"id": str(each)} for each in (self.play_id, self.news_id)]

    @property
    def payload(self):
        roles = [
            {"id": str(role), "name": "role", "permissions": str(allowed), "position": position}
            for position, (role, allowed) in enumerate(self.roles.items())
        ]
        me = {"user": payloads.BOT_USER, "roles": [str(self.bots_role_id)], "flags": 0}
        whole = {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(self.owner_id),
            "unavailable": False,
        }
        channels = self.channels
        if self.hidden_id:
            # The gateway lists it, with one overwrite in place of its own. A request does not.
            denied = {"id": str(self.id), "type": 0, "allow": "0", "deny": str(VIEW_CHANNEL)}
            hidden = {
                "id": str(self.hidden_id),
                "flags": 1 << 17,
                "permission_overwrites": [denied],
            }
            channels.append(channels[0] | hidden)
        return whole | {"roles": roles, "channels": channels, "members": [me]}


def server_routes(discord):
    def at_server(handler):
        async def handle(request):
            # A server's channels have the ids that follow its own.
            server = discord.gateway.servers[int(request.match_info["id"]) >> 22 << 22]
            server.requests.append(time.perf_counter())
            return await handler(server, request)

        return authorised(handle)

    async def post(server, request):
        body, files = await body_and_files(request)
        if server.post_faults:
            return error(*server.post_faults.popleft())
        message = body.get("enforce_nonce") and server.by_nonce.get(body["nonce"])
        if len(body["nonce"]) > 25:
            return error(400, 50035)
        if not message:
            message = discord.post(int(request.match_info["id"]), body, files)
            server.by_nonce[body["nonce"]] = message
            server.posts.append(message)
        await server.answering.wait()
        return error(404, 10008) if message.is_deleted else answer(message.json)

    async def edit(server, request):
        if server.edit_faults:
            return error(*server.edit_faults.popleft())
        message = {str(each.id): each for each in discord.posted}[request.match_info["message"]]
        message.write(*await body_and_files(request))
        return answer(message.json)

    async def delete(server, request):
        message = {str(each.id): each for each in server.posts}[request.match_info["message"]]
        was_deleted, message.is_deleted = message.is_deleted, True
        return error(404, 10008) if was_deleted else web.Response(status=204)

    async def change_role(server, request):
        if server.role_faults:
            return error(*server.role_faults.popleft())
        change = server.holders.add if request.method == "PUT" else server.holders.discard
        change(int(request.match_info["member"]))
        return web.Response(status=204)

    async def describe_member(server, request):
        member_id = int(request.match_info["member"])
        if member_id in server.left:
            return error(404, 10007)
        user = payloads.BOT_USER | {"id": request.match_info["member"], "bot": False}
        member = {"user": user, "roles": [str(server.role_id)] * (member_id in server.holders)}
        until = "2100-01-01T00:00:00+00:00" if member_id in server.timed_out else None
        return answer(member | {"flags": 0, "communication_disabled_until": until})

    async def create_role(server, request):
        role_id = max(server.roles) + 1
        server.roles[role_id] = int((await request.json())["permissions"])
        role = server.payload["roles"][-1] | {"position": 1}
        event = json.dumps({"guild_id": str(server.id), "role": role})
        # Discord does not say which comes first, the answer or the event.
        session = discord.gateway.session_for(server.id)
        asyncio.get_running_loop().call_later(0.2, session.dispatch, "GUILD_ROLE_CREATE", event)
        return answer(role)

    async def describe(server, _):
        return answer(server.payload)

    async def list_channels(server, _):
        return answer(server.channels)

    return [
        web.post("/api/channels/{id}/messages", at_server(post)),
        web.patch("/api/channels/{id}/messages/{message}", at_server(edit)),
        web.delete("/api/channels/{id}/messages/{message}", at_server(delete)),
        web.get("/api/guilds/{id}", at_server(describe)),
        web.get("/api/guilds/{id}/channels", at_server(list_channels)),
        web.post("/api/guilds/{id}/roles", at_server(create_role)),
        web.get("/api/guilds/{id}/members/{member}", at_server(describe_member)),
        web.route("*", "/api/guilds/{id}/members/{member}/roles/{role}", at_server(change_role)),
    ]


def ranked(guild_id, ladder, player_id, score, name=None):
    return [
        scores.save_name(player_id, guild_id, name or f"player{player_id}"),
        scores.offer(player_id, guild_id, [ladder], score, 256, new_id(time.time())),
    ]


async def play_daily(database, guild_id, day, player_id):
    """A whole daily, played at random and ranked."""
    start = new_challenge(arrange.SEED, CHALLENGE_RULES)
    slot = GameSlot(Mode.DAILY, player_id, day)
    saved = SavedGame(new_id(day * DAY), slot, start, closes_at=(day + 1) * DAY)
    game = arrange.wander(start, start.move_limit, seed=player_id).without_undo()
    await database.commit(
        games.insert(saved, day * DAY),
        *games.update(saved._replace(game=game)),
        *ranked(guild_id, Ladder.DAILY.on(day), player_id, game.tally),
    )


async def await_morning(database, server, player_id=1):
    """Leave a server with a channel, and with yesterday's results still to be posted."""
    yesterday = int(time.time()) // DAY - 1
    await play_daily(database, server.id, yesterday, player_id)
    await database.commit(
        guild_store.create(server.id, "en-US", yesterday - 1),
        guild_store.change(server.id, channel_id=server.news_id),
    )
