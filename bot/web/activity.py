"""Asking Discord who is in an Activity, and where. Nothing that the page says is taken on trust."""

import asyncio
import logging
from typing import NamedTuple

import aiohttp
import discord

from bot import discord_private
from bot.common.blank import is_blank
from bot.common.errors import Refusal
from bot.discord_private import api_url
from bot.features.sessions.errors import WebReason

log = logging.getLogger(__name__)

_WAIT = 10.0


class Proof(NamedTuple):
    player_id: int
    name: str
    locale: str
    guild_id: int | None
    channel_id: int
    # The page hands it to Discord, to finish signing in. It is not kept.
    access_token: str


async def _ask(client: discord.Client, secret: str, code: str, instance: str) -> Proof:
    form = {
        "client_id": str(client.application_id),
        "client_secret": secret,
        "grant_type": "authorization_code",
        "code": code,
    }
    # Not discord.py's session, which would put the bot's token on these.
    async with discord_private.plain_session(client, raise_for_status=True) as session:
        async with session.post(api_url("/oauth2/token"), data=form) as answer:
            access_token = (await answer.json())["access_token"]
        bearer = {"Authorization": f"Bearer {access_token}"}
        async with session.get(api_url("/users/@me"), headers=bearer) as answer:
            user = await answer.json()
    found = await discord_private.activity_instance(client, instance)
    if user["id"] not in found["users"]:
        raise Refusal(WebReason.UNPROVEN)
    where = found["location"]
    return Proof(
        int(user["id"]),
        user["username"] if is_blank(name := user.get("global_name") or "") else name,
        user.get("locale", "en"),
        int(where.get("guild_id") or 0) or None,
        int(where["channel_id"]),
        access_token,
    )


async def prove(client: discord.Client, secret: str, code: str, instance: str) -> Proof:
    try:
        async with asyncio.timeout(_WAIT):
            return await _ask(client, secret, code, instance)
    except (aiohttp.ClientError, discord.HTTPException, OSError) as error:
        # Only the kind: the error itself can quote the request, with the secret in it.
        status = getattr(error, "status", None)
        if status == 401:
            log.error("Discord rejected DISCORD_CLIENT_SECRET. Copy it again from OAuth2.")
        elif status not in (400, 404):
            log.warning("Discord could not be asked about an Activity: %s", type(error).__name__)
        raise Refusal(WebReason.UNPROVEN) from None
