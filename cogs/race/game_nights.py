"""Posting a game night's lobby, and keeping that card up to date.

No interaction made it, so each edit counts towards the bot's global limit. That is why a job makes
them, in the one process that also makes the posts, and at their pace.
"""

import asyncio
import time
from collections.abc import Iterator
from contextlib import suppress

from bot.common.errors import Refusal
from bot.features.calendar.models import lobby_channels
from bot.features.races.models import RACE_LOBBY, Phase, Race, RaceCard
from bot.game.guild_models import Fault, GuildSettings
from bot.i18n.language import language_for, use_language
from cogs._client import BaseCog
from cogs._kit.cards import Card
from cogs._kit.components import Component
from cogs._kit.reply import UNDELIVERED
from cogs._outbox import Postponed
from cogs.race.cards import race_card

# Fewer than the outbox sends at once, so that posts get most of the pace.
_EDITS_AT_ONCE = 4


async def _content(card: Card) -> list[Component]:
    return (await card.render(uploads=False)).view.to_components()


class GameNights(BaseCog):
    async def cog_load(self) -> None:
        self._races = self.services.races
        # What each card was last seen to show. Losing it costs one needless edit.
        self._shown: dict[int, list[Component]] = {}
        self.client.sender.register(RACE_LOBBY, self._post)
        self.services.scheduler.add(self._update_all)

    async def _post(self, race_id: int, now: int) -> None:
        try:
            race = await self._races.scoreboard(race_id, now)
        except Refusal:
            return
        if race.card_id:
            return
        if race.phase(now) is not Phase.LOBBY:
            await self._races.forget_token(race_id)
            return
        settings = await self.services.guilds.settings(race.guild_id)
        role_id = await self.services.pings.role_to_ping(race.guild_id)
        language = language_for(settings.speaks)
        with use_language(language):
            card = race_card(race, now, self.client.has_web, ping_role=role_id)
        channel_id, post_id = await self._send(settings, card, race, role_id)
        self._shown[race_id] = await _content(card)
        posted = RaceCard(race_id, race.guild_id, post_id, language.code)
        await self._races.note_lobby(posted, channel_id)

    async def _send(
        self, settings: GuildSettings, card: Card, race: Race, role_id: int | None
    ) -> tuple[int, int]:
        """The channel and the post. If no game channel takes it, it goes with the other posts."""
        sender, key = self.client.sender, (race.id, "lobby")
        for channel_id in lobby_channels(settings):
            sent = await sender.send(channel_id, card, key, ping_role=role_id)
            if not isinstance(sent, Fault):
                return channel_id, sent
        post_id = await sender.post(settings, card, key, ping_role=role_id, will_retry=True)
        if post_id is None or settings.channel_id is None:
            raise Postponed(race.countdown_at, waits_for=race.guild_id)
        return settings.channel_id, post_id

    async def _update_all(self, now: int) -> None:
        cards = {card.race_id: card for card in await self._races.cards() if not card.token}
        self._shown = {key: shown for key, shown in self._shown.items() if key in cards}
        began = time.monotonic()

        async def update_each(waiting: Iterator[RaceCard]) -> None:
            for card in waiting:
                # What fails is tried again in the next round.
                with use_language(language_for(card.locale)), suppress(Refusal, *UNDELIVERED):
                    await self._update(card, now + int(time.monotonic() - began))

        waiting = iter(cards.values())
        await asyncio.gather(*(update_each(waiting) for _ in range(_EDITS_AT_ONCE)))

    async def _update(self, posted: RaceCard, now: int) -> None:
        race = await self._races.settle_if_due(posted.race_id, now)
        role_id = await self.services.pings.role_to_ping(race.guild_id)
        card = race_card(race, now, self.client.has_web, await self._races.replay(race), role_id)
        content, is_reachable = await _content(card), True
        if content != self._shown.get(race.id):
            is_reachable = await self.client.sender.edit(race.channel_id, posted.message_id, card)
            self._shown[race.id] = content
        if race.is_settled or not is_reachable:
            await self._races.forget_token(race.id)
