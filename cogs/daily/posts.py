"""Posting a daily that its player has shared on the web."""

from contextlib import suppress

from bot.common.errors import Refusal
from bot.features.daily.models import DAILY_SHARE
from bot.features.sessions.errors import WebReason
from bot.game.guild_models import Fault
from bot.game.models import Actor
from bot.i18n.language import use_language
from cogs._client import GameClient
from cogs.daily.cards import share_card


class DailyPosts:
    def __init__(self, client: GameClient) -> None:
        self._client = client
        self._services = client.services
        client.sender.register(DAILY_SHARE, self._post)

    async def _post(self, request_id: int, now: int) -> None:
        if request := await self._services.post_requests.find(request_id):
            # It has been shared in chat meanwhile, or the channel has closed.
            with suppress(Refusal):
                await self._share(*request)
            await self._services.post_requests.remove(request_id)

    async def _share(self, actor: Actor, day: int) -> None:
        style = (await self._services.preferences.of(actor.player_id)).style
        async with self._services.daily.sharing(actor, day) as share:
            with use_language(await self._client.locales.for_guild(actor.guild_id or 0)):
                card = share_card(actor.name, share, style)
                sent = await self._client.sender.send(actor.channel_id, card, actor.id)
            if isinstance(sent, Fault):
                raise Refusal(WebReason.CANNOT_POST)
