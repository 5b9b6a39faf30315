"""Taking a duel's result to Discord, once, and keeping its public card up to date."""

from contextlib import suppress

from bot.common.errors import Refusal
from bot.features.duels.models import DUEL_CARD, DUEL_OFFER, DUEL_RESULT, Duel, DuelState
from bot.game.guild_models import Fault
from bot.i18n.language import language_for, use_language
from bot.i18n.text import say
from bot.jobs.outbox import Announcement
from cogs._client import GameClient
from cogs._kit.reply import UNDELIVERED, Reply
from cogs._outbox import GRACE_SECONDS, Unposted
from cogs.duel.cards import duel_card, result_card


class _KeptPrivate(Exception):
    """Discord showed a result to one player alone, so it is still to be posted."""


class DuelPosts:
    def __init__(self, client: GameClient) -> None:
        self._client = client
        self._duels = client.services.duels
        client.sender.register(DUEL_OFFER, self._offer)
        client.sender.register(DUEL_RESULT, self._post, GRACE_SECONDS)
        client.sender.register(DUEL_CARD, self._follow)

    async def answer_with_result(self, reply: Reply, duel: Duel) -> bool:
        """A click gets there before the outbox does, and also where the bot cannot post.

        False if it has been posted already.
        """
        reply.way_back = say("The result is safe: press **Result** to see it.")
        result = Announcement(DUEL_RESULT, duel.id)
        is_ours = False
        with suppress(_KeptPrivate):
            async with self._client.services.outbox.delivering(result, reply.actor.time) as is_ours:
                if is_ours:
                    with use_language(await self._client.locales.for_everyone(reply)):
                        await reply.send(await result_card(self._duels, duel), private=False)
                    if reply.is_sent_privately:
                        raise _KeptPrivate
        return is_ours

    async def after_last_move(self, reply: Reply, duel: Duel) -> None:
        if await self.answer_with_result(reply, duel):
            await self.refresh(duel)

    async def refresh(self, duel: Duel) -> bool:
        """Edit its card now. If that fails, the outbox will."""
        with suppress(*UNDELIVERED):
            return await self._edit_card(duel)
        return False

    async def _offer(self, duel_id: int, now: int) -> None:
        """A rematch that was asked for on the web."""
        duel = await self._find(duel_id, now)
        if not (duel and duel.channel_id):
            return
        ping = duel.opponent.player_id if duel.state is DuelState.OFFERED else None
        language = await self._client.locales.for_guild(duel.guild_id)
        with use_language(language):
            card = duel_card(duel, ping=True)
            sent = await self._client.sender.send(duel.channel_id, card, duel_id, ping=ping)
        if isinstance(sent, Fault):
            await self._duels.forget(duel)
        else:
            await self._duels.note_card(duel, duel.channel_id, sent, language.code)

    async def _follow(self, duel_id: int, now: int) -> None:
        if duel := await self._find(duel_id, now):
            await self._edit_card(duel)

    async def _edit_card(self, duel: Duel) -> bool:
        if not (duel.channel_id and duel.card_id):
            return False
        with use_language(language_for(duel.card_locale)):
            card = duel_card(duel)
        is_edited = await self._client.sender.edit(duel.channel_id, duel.card_id, card)
        await self._duels.card_shows(duel)
        return is_edited

    async def _post(self, duel_id: int, now: int) -> None:
        duel = await self._find(duel_id, now)
        if duel is None:
            return
        settings = await self._client.services.guilds.settings(duel.guild_id)
        # A last move on the web prompts its post, as one in chat does. A deadline does not.
        is_prompted = all(side.score is not None for side in duel.sides)
        if not (settings.channel_id or is_prompted):
            raise Unposted
        # A duel has a card only where the bot is a member.
        sender, origin, key = (
            self._client.sender,
            duel.card_id and duel.channel_id,
            (duel_id, "duel"),
        )
        # A server with no settings has no stored locale, but the card was written in it.
        with use_language(language_for(settings.speaks or duel.card_locale)):
            card = await result_card(self._duels, duel)
            is_posted = origin and isinstance(await sender.send(origin, card, key), int)
            if not is_posted and await sender.post(settings, card, key) is None:
                raise Unposted

    async def _find(self, duel_id: int, now: int) -> Duel | None:
        with suppress(Refusal):
            return await self._duels.settle_if_due(now, duel_id)
        return None
