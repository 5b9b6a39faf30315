"""Events: a server plays for the best score until a set time, with any number of attempts."""

import re
from dataclasses import replace

from bot.common.blank import is_blank
from bot.common.clock import DAY, HOUR
from bot.common.errors import Refusal
from bot.common.ids import new_id
from bot.db.database import Conflict, Database, Statement
from bot.features.events import store
from bot.features.events.errors import EventReason
from bot.features.events.models import EVENT_END, EVENT_START, Event, Standings
from bot.features.events.text import EventText
from bot.game import scores
from bot.game.hooks import Deal, Hooks, ModeHooks
from bot.game.models import Actor, GameSlot, Ranking, SavedGame, Standing
from bot.game.modes import Mode
from bot.jobs import outbox
from bot.jobs.outbox import Announcement

LONGEST_NAME = 50
_LONGEST = 30 * DAY
_LISTED = 10
_PAST_LISTED = 5
# No database takes half of a surrogate pair, and PostgreSQL takes no NUL.
_GAPS = re.compile("[\\s\x00\ud800-\udfff]+")


def checked_name(typed: str) -> str:
    name = _GAPS.sub(" ", typed).strip()
    if len(name) > LONGEST_NAME or is_blank(name):
        raise Refusal(EventReason.NAME, count=LONGEST_NAME)
    return name


def checked_length(seconds: int) -> int:
    if not HOUR <= seconds <= _LONGEST:
        raise Refusal(EventReason.LENGTH)
    return seconds


def starting(event: Event, now: int) -> list[Statement]:
    """They conflict if the server has started another since this one was drafted."""
    return [
        store.insert(event),
        # A result that was refused gets another try first, in case that has been mended.
        outbox.resume(event.guild_id, now),
        outbox.add(Announcement(EVENT_START, event.id), now),
        outbox.add(Announcement(EVENT_END, event.id), event.ends_at),
    ]


class EventService(ModeHooks):
    text = EventText()

    def __init__(self, database: Database, hooks: Hooks) -> None:
        super().__init__(database)
        hooks[Mode.EVENT] = self

    async def start(self, actor: Actor, name: str, seconds: int) -> Event:
        assert actor.guild_id is not None
        name, ends_at = checked_name(name), actor.time + checked_length(seconds)
        event = await self.draft(actor.guild_id, name, ends_at, actor.time)
        try:
            await self._database.commit(*starting(event, actor.time))
        except Conflict:
            raise Refusal(EventReason.RUNNING) from None
        return event

    async def draft(self, guild_id: int, name: str, ends_at: int, now: int) -> Event:
        """The server's next event, not yet saved."""
        last = await self.latest(guild_id)
        if last and last.is_running(now):
            raise Refusal(EventReason.RUNNING)
        return Event(new_id(now), guild_id, last.number + 1 if last else 1, name, ends_at)

    async def is_behind_a_result(self, event: Event) -> bool:
        """Whether an earlier event's result is about to be posted, and so has to go first."""
        return await store.has_earlier_result_queued(self._database, event)

    async def end(self, actor: Actor, event_id: int) -> None:
        await self.running(actor, event_id)
        try:
            await self._database.commit(
                store.end(event_id, actor.time),
                store.close_games(event_id, actor.time),
                outbox.reschedule(Announcement(EVENT_END, event_id), actor.time),
            )
        except Conflict:
            raise Refusal(EventReason.ENDED) from None

    async def enter(self, actor: Actor, event_id: int) -> GameSlot:
        await self.running(actor, event_id)
        return GameSlot(Mode.EVENT, actor.player_id, event_id)

    async def note_post(self, event: Event, channel_id: int, post_id: int) -> None:
        await self._database.commit(store.note_post(event.id, channel_id, post_id))

    async def conclude(self, event: Event) -> Ranking:
        """The final ranking. It also closes any game that was being dealt during an early end."""
        await self._database.commit(store.close_games(event.id, event.ends_at))
        return await self._ranking(event)

    async def find(self, event_id: int) -> Event | None:
        return await store.load(self._database, event_id)

    async def latest(self, guild_id: int) -> Event | None:
        return next(iter(await store.latest(self._database, guild_id, 1)), None)

    async def running(self, actor: Actor, event_id: int) -> Event:
        event = await self.find(event_id)
        if not (event and event.guild_id == actor.guild_id and event.is_running(actor.time)):
            raise Refusal(EventReason.ENDED)
        return event

    async def standings(self, actor: Actor, event: Event) -> Standings:
        return Standings(event, await self._ranking(event), await self._standing(actor, event))

    async def past_winners(self, guild_id: int) -> list[tuple[Event, Ranking]]:
        """For a server with no event running. The latest is first."""
        return [
            (event, await self._ranking(event))
            for event in await store.latest(self._database, guild_id, _PAST_LISTED)
        ]

    async def deal(self, actor: Actor, slot: GameSlot, size: int) -> Deal:
        """Each attempt has tiles of its own, or else they could be learnt by heart."""
        event = await self.running(actor, slot.scope)
        return replace(await super().deal(actor, slot, size), closes_at=event.ends_at)

    async def result(self, actor: Actor, saved: SavedGame) -> Standing | None:
        """The player's best attempt, if they are ranked."""
        event = await self.find(saved.slot.scope)
        return await self._standing(actor, event) if event else None

    def forget_guild(self, guild_id: int) -> list[Statement]:
        return [store.delete(guild_id)]

    async def _ranking(self, event: Event) -> Ranking:
        ranking = await scores.ranking(self._database, event.guild_id, event.ladder, _LISTED)
        if ranking.top:
            return ranking
        return replace(ranking, was_emptied=await store.has_scored_games(self._database, event.id))

    async def _standing(self, actor: Actor, event: Event) -> Standing | None:
        return await scores.standing(self._database, event.guild_id, event.ladder, actor.player_id)
