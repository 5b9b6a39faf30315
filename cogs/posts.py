"""What the bot does with nobody asking: the morning post, events, duels' results and the role."""

from hashlib import blake2b

import discord

from bot.common.clock import DAY
from bot.common.errors import Refusal
from bot.features.events.models import Event
from bot.game.guild_models import Fault, GuildSettings
from bot.i18n.language import language_for, use_language
from bot.jobs.outbox import Announcement, AnnouncementKind
from cogs._client import BaseCog, GameClient
from cogs._kit.cards import Card
from cogs._kit.reply import MISSING_PERMISSION, UNDELIVERED, may_be_the_files
from cogs._outbox import OutboxSender, Unposted, fault_of
from cogs.duel.cards import result_card
from cogs.event import cards as event_ui
from cogs.guild.champion_role import ChampionRole
from cogs.guild.morning import morning_post

# For moves made at the last moment to be saved, and for a last move in chat to post its own duel.
_GRACE_SECONDS = 10
_UNKNOWN_MESSAGE = 10008
# In place of a post's id: the first try was made, and someone has deleted it.
_DELETED = 0
_FAULTS = {10003: Fault.GONE, 50001: Fault.FORBIDDEN, MISSING_PERMISSION: Fault.FORBIDDEN}


def _nonce(*what: object) -> str:
    """If a post was made but not recorded, Discord knows the second try by this, and drops it."""
    return blake2b(repr(what).encode(), digest_size=12).hexdigest()


class PostsCog(BaseCog):
    async def cog_load(self) -> None:
        sender = self._sender = OutboxSender(self.services)
        self.services.scheduler.add(lambda now: self.services.mornings.queue(now - _GRACE_SECONDS))
        sender.serve(AnnouncementKind.MORNING, self._morning)
        sender.serve(AnnouncementKind.EVENT_START, self._event_start)
        sender.serve(AnnouncementKind.EVENT_END, self._event_end, _GRACE_SECONDS)
        sender.serve(AnnouncementKind.EVENT_EDIT, self._event_edit)
        sender.serve(AnnouncementKind.DUEL, self._duel, _GRACE_SECONDS)
        sender.serve(AnnouncementKind.CHAMPION, ChampionRole(self.client, sender).settle)

    async def _morning(self, guild_id: int, now: int) -> None:
        mornings, today = self.services.mornings, now // DAY
        settings = await self.services.guilds.settings(guild_id)
        if settings.posts_to and (morning := await mornings.news(settings, today)):
            with use_language(language_for(settings.speaks)):
                await self._post(settings, morning_post(morning), _nonce(guild_id, today))
        await mornings.note_told(settings, today)

    async def _event_start(self, event_id: int, now: int) -> None:
        events = self.services.events
        event = await events.find(event_id)
        if not (event and event.is_running(now)):
            return
        settings = await self.services.guilds.settings(event.guild_id)
        with use_language(language_for(settings.speaks)):
            card = event_ui.start_post(event)
            post_id = await self._post(settings, card, _nonce(event_id, "start"))
            if post_id and settings.channel_id:
                await events.note_post(event, settings.channel_id, post_id)
                # It may have been ended early while the post was on its way.
                if (latest := await events.find(event_id)) and latest.ends_at < event.ends_at:
                    await self._lapse(latest, now)

    async def _event_end(self, event_id: int, now: int) -> None:
        if event := await self.services.events.find(event_id):
            ranking = await self.services.events.conclude(event)
            settings = await self.services.guilds.settings(event.guild_id)
            with use_language(language_for(settings.speaks)):
                await self._lapse(event, now)
                card = event_ui.result_card(event, ranking)
                await self._post(settings, card, _nonce(event_id, "end"))

    async def _lapse(self, event: Event, now: int) -> None:
        """No failure of this edit holds up the winner's post."""
        try:
            await self._event_edit(event.id, now)
        except UNDELIVERED:
            await self.services.outbox.add(Announcement(AnnouncementKind.EVENT_EDIT, event.id), now)

    async def _event_edit(self, event_id: int, now: int) -> None:
        """Take the deadline and Play off its start post."""
        event = await self.services.events.find(event_id)
        if not (event and event.channel_id and event.post_id):
            return
        settings = await self.services.guilds.settings(event.guild_id)
        with use_language(language_for(settings.speaks)):
            view, _ = await event_ui.lapsed_post(event).render(uploads=False)
        channel = self.client.get_partial_messageable(event.channel_id)
        await self._sender.pace()
        try:
            await channel.get_partial_message(event.post_id).edit(view=view)
        except discord.HTTPException as error:
            fault_of(error, _FAULTS)

    async def _duel(self, duel_id: int, now: int) -> None:
        duels = self.services.duels
        try:
            duel = await duels.current(now, duel_id)
        except Refusal:
            return
        settings = await self.services.guilds.settings(duel.guild_id)
        # A last move on the web prompts its post, as one in chat does. A deadline does not.
        is_prompted = all(side.score is not None for side in duel.sides)
        if not (settings.channel_id or is_prompted):
            raise Unposted
        # A duel has a card only where the bot is a member.
        origin, nonce = duel.card_id and duel.channel_id, _nonce(duel_id, "duel")
        with use_language(
            language_for(await self.services.guilds.duels_language(settings, duel_id))
        ):
            card = await result_card(duels, duel)
            is_posted = origin and isinstance(await self._send(origin, card, nonce), int)
            if not is_posted and await self._post(settings, card, nonce) is None:
                raise Unposted
        await duels.note_posted(duel)

    async def _post(self, settings: GuildSettings, card: Card, nonce: str) -> int | None:
        """In the server's channel, if it has one. Returns the post's id, if it was made."""
        if settings.posts_to is None:
            return None
        sent = await self._send(settings.posts_to, card, nonce)
        await self.services.guilds.note_post(settings, sent if isinstance(sent, Fault) else None)
        return None if isinstance(sent, Fault) else sent

    async def _send(
        self, channel_id: int, card: Card, nonce: str, *, uploads: bool = True
    ) -> int | Fault:
        view, files = await card.render(uploads=uploads)
        channel = self.client.get_partial_messageable(channel_id)
        await self._sender.pace()
        try:
            return (await channel.send(view=view, files=files, nonce=nonce)).id
        except discord.HTTPException as error:
            if files and may_be_the_files(error):
                return await self._send(channel_id, card, nonce, uploads=False)
            return _DELETED if error.code == _UNKNOWN_MESSAGE else fault_of(error, _FAULTS)


async def setup(client: GameClient) -> None:
    await client.add_cog(PostsCog(client))
