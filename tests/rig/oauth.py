"""The loopback Discord's side of signing in to an Activity."""

import secrets

from aiohttp import web

from tests.rig import payloads
from tests.rig.loopback import authorised
from tests.rig.network import answer, error

CLIENT_SECRET = "loopback-client-secret"


class OAuth:
    def __init__(self):
        self.exchanges = 0
        self._codes = {}
        self._tokens = {}
        self._instances = {}

    def code_for(self, player):
        code = secrets.token_hex(15)
        self._codes[code] = player
        return code

    def join(self, player):
        """Put the player in their channel's Activity, and return its id."""
        instance = f"i-{player.channel_id}"
        self._instances.setdefault(instance, []).append(player)
        return instance

    def routes(self, _):
        @authorised
        async def bot_user(_):
            return answer(payloads.BOT_USER)

        async def me(request):
            player = self._tokens.get(request.headers["Authorization"].removeprefix("Bearer "))
            if player is None:
                return await bot_user(request)
            return answer({**payloads.user(player.id, player.name), "locale": player.locale})

        instance = "/api/applications/{app}/activity-instances/{id}"
        return [
            web.post("/api/oauth2/token", self._exchange),
            web.get("/api/users/@me", me),
            web.get(instance, authorised(self._instance)),
        ]

    async def _exchange(self, request):
        self.exchanges += 1
        form = await request.post()
        client = (form["client_id"], form["client_secret"])
        if client != (str(payloads.APPLICATION_ID), CLIENT_SECRET):
            return answer({"error": "invalid_client"}, 401)
        if form["grant_type"] != "authorization_code" or form["code"] not in self._codes:
            return answer({"error": "invalid_grant"}, 400)
        token = f"access-token-{secrets.token_hex(8)}"
        self._tokens[token] = self._codes.pop(form["code"])
        return answer({"access_token": token, "token_type": "Bearer", "scope": "identify"})

    async def _instance(self, request):
        players = self._instances.get(request.match_info["id"])
        if not players:
            return error(404, 0)
        location = {"kind": "pc", "channel_id": str(players[0].channel_id)}
        if players[0].guild_id:
            location |= {"kind": "gc", "guild_id": str(players[0].guild_id)}
        return answer({"location": location, "users": [str(player.id) for player in players]})
