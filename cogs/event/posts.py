"""An event's posts: its start, and its result."""

from bot.common.clock import WEEK
from bot.features.events.models import EVENT_EDIT, EVENT_END, EVENT_START, Event
from bot.i18n.language import language_for, use_language
from bot.jobs.outbox import Announcement
from cogs._client import BaseCog
from cogs._kit.reply import UNDELIVERED
from cogs._outbox import GRACE_SECONDS, Postponed
from cogs.event import cards

# How long a result that Discord refused is still of use.
_RESULT_SECONDS = WEEK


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
        await self._keep_order(event, now)
        settings = await self.services.guilds.settings(event.guild_id)
        role_id = await self.services.pings.role_to_ping(event.guild_id)
        with use_language(language_for(settings.speaks)):
            card = cards.start_post(event, role_id)
        key = (event_id, "start")
        post_id = await self.client.sender.post(
            settings, card, key, ping_role=role_id, will_retry=True
        )
        if post_id is None:
            raise Postponed(event.ends_at, waits_for=event.guild_id)
        if post_id and settings.channel_id:
            await events.note_post(event, settings.channel_id, post_id)
            # It may have been ended early while the post was on its way.
            if (latest := await events.find(event_id)) and latest.ends_at < event.ends_at:
                await self._edit_or_queue(event_id, now)

    async def _end(self, event_id: int, now: int) -> None:
        event = await self.services.events.find(event_id)
        if event is None:
            return
        ranking = await self.services.events.conclude(event)
        await self._keep_order(event, now)
        await self._edit_or_queue(event_id, now)
        settings = await self.services.guilds.settings(event.guild_id)
        with use_language(language_for(settings.speaks)):
            card = cards.result_card(event, ranking)
        post_id = await self.client.sender.post(settings, card, (event_id, "end"), will_retry=True)
        if post_id is None and settings.channel_id and now < event.ends_at + _RESULT_SECONDS:
            raise Postponed(event.ends_at + _RESULT_SECONDS, waits_for=event.guild_id)

    async def _keep_order(self, event: Event, now: int) -> None:
        if await self.services.events.is_behind_a_result(event):
            raise Postponed(now)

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
