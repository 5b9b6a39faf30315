"""An event's posts: its start, and its result."""

from bot.features.events.models import EVENT_EDIT, EVENT_END, EVENT_START
from bot.i18n.language import language_for, use_language
from bot.jobs.outbox import Announcement
from cogs._client import BaseCog
from cogs._kit.reply import UNDELIVERED
from cogs._outbox import GRACE_SECONDS
from cogs.event import cards


class EventPosts(BaseCog):
    async def cog_load(self) -> None:
        self.client.sender.register(EVENT_START, self._start)
        self.client.sender.register(EVENT_END, self._end, GRACE_SECONDS)
        self.client.sender.register(EVENT_EDIT, self._edit)

    async def _start(self, event_id: int, now: int) -> None:
        events = self.services.events
        event = await events.find(event_id)
        if not (event and event.is_running(now)):
            return
        settings = await self.services.guilds.settings(event.guild_id)
        with use_language(language_for(settings.speaks)):
            card = cards.start_post(event)
        post_id = await self.client.sender.post(settings, card, (event_id, "start"))
        if post_id and settings.channel_id:
            await events.note_post(event, settings.channel_id, post_id)
            # It may have been ended early while the post was on its way.
            if (latest := await events.find(event_id)) and latest.ends_at < event.ends_at:
                await self._edit_or_queue(event_id, now)

    async def _end(self, event_id: int, now: int) -> None:
        if event := await self.services.events.find(event_id):
            ranking = await self.services.events.conclude(event)
            await self._edit_or_queue(event_id, now)
            settings = await self.services.guilds.settings(event.guild_id)
            with use_language(language_for(settings.speaks)):
                card = cards.result_card(event, ranking)
            await self.client.sender.post(settings, card, (event_id, "end"))

    async def _edit_or_queue(self, event_id: int, now: int) -> None:
        """No failure of this edit holds up the winner's post."""
        try:
            await self._edit(event_id, now)
        except UNDELIVERED:
            await self.services.outbox.add(Announcement(EVENT_EDIT, event_id), now)

    async def _edit(self, event_id: int, now: int) -> None:
        """Take the deadline and Play off its start post."""
        event = await self.services.events.find(event_id)
        if event and event.channel_id and event.post_id:
            settings = await self.services.guilds.settings(event.guild_id)
            with use_language(language_for(settings.speaks)):
                card = cards.lapsed_post(event)
            await self.client.sender.edit(event.channel_id, event.post_id, card)
