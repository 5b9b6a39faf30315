"""Asking Discord who is in an Activity, and where. Nothing that the page says is taken on trust."""

import asyncio
import logging
from typing import Any, NamedTuple

import aiohttp
import discord

from bot import discord_private
from bot.common.allowance import Allowance
from bot.common.blank import is_blank
from bot.common.errors import Refusal
from bot.discord_private import api_url
from bot.features.sessions.errors import WebReason
from bot.i18n.markup import plain
from bot.i18n.text import say
from bot.web import limits

log = logging.getLogger(__name__)

_WAIT = 10.0
_LONGEST_REASON = 200


class Proof(NamedTuple):
    player_id: int
    name: str
    locale: str
    guild_id: int | None
    channel_id: int
    # The page hands it to Discord, to finish signing in. It is not kept.
    access_token: str


class _Refused(Exception):
    """With Discord's own reason."""


async def _body(answer: aiohttp.ClientResponse) -> Any:
    body = await answer.json()
    if not answer.ok:
        reason = body.get("error_description") or body.get("error") or body.get("message")
        raise _Refused(
            f"{reason} (check DISCORD_CLIENT_SECRET)" if answer.status == 401 else reason
        )
    return body


class Launches:
    def __init__(self, client: discord.Client, secret: str) -> None:
        self._client = client
        self._secret = secret
        self._launches = Allowance(limits.LAUNCHES)
        self._logged = Allowance(limits.LOGGED_LAUNCHES)

    async def prove(self, code: str, instance: str) -> Proof:
        if not self._secret or not self._client.application_id:
            raise Refusal(WebReason.TURNED_OFF)
        if not self._launches.take():
            raise Refusal(WebReason.FULL)
        try:
            async with asyncio.timeout(_WAIT):
                return await self._ask(code, instance)
        except (_Refused, discord.HTTPException) as error:
            raise self.failure(str(error)) from None
        except (aiohttp.ClientError, OSError):
            # Not the error, which can quote the request, with the secret in it.
            raise self.failure("") from None

    def failure(self, reason: str) -> Refusal:
        """It is logged too. The reason is empty if Discord did not answer."""
        reason = reason[:_LONGEST_REASON]
        if self._secret and self._logged.take():
            log.warning("An Activity's sign-in failed: %r", reason or "Discord did not answer.")
        return Refusal(WebReason.UNPROVEN, reason=plain(reason) or say("Discord did not answer."))

    async def _ask(self, code: str, instance: str) -> Proof:
        form = {
            "client_id": str(self._client.application_id),
            "client_secret": self._secret,
            "grant_type": "authorization_code",
            "code": code,
        }
        # Not discord.py's session, which would put the bot's token on these.
        async with discord_private.plain_session(self._client) as session:
            async with session.post(api_url("/oauth2/token"), data=form) as answer:
                access_token = (await _body(answer))["access_token"]
            bearer = {"Authorization": f"Bearer {access_token}"}
            async with session.get(api_url("/users/@me"), headers=bearer) as answer:
                user = await _body(answer)
        found = await discord_private.activity_instance(self._client, instance)
        if user["id"] not in found["users"]:
            raise Refusal(WebReason.UNPROVEN, reason=say("You are not in this Activity."))
        where = found["location"]
        return Proof(
            int(user["id"]),
            user["username"] if is_blank(name := user.get("global_name") or "") else name,
            user.get("locale", "en"),
            int(where.get("guild_id") or 0) or None,
            int(where["channel_id"]),
            access_token,
        )
