"""Events: a server plays for the best score until a set time, with any number of attempts."""

import re
from dataclasses import replace

from bot.common.blank import is_blank
from bot.common.clock import DAY, HOUR
from bot.common.errors import Refusal
from bot.common.ids import new_id
from bot.db.database import Conflict
from bot.features.events import store as events
from bot.features.events.errors import EventReason
from bot.features.events.models import Event, EventResult, Standings
from bot.game import scores
from bot.game.hooks import Deal, Referee
from bot.game.models import Ranking, SavedGame, Seat, Standing, Visit
from bot.game.modes import Mode
from bot.jobs import outbox
from bot.jobs.outbox import Announcement, AnnouncementKind

LONGEST_NAME = 50
_LONGEST = 30 * DAY
_LISTED = 10
_PAST_LISTED = 5
# No database takes half of a surrogate pair, and PostgreSQL takes no NUL.
_GAPS = re.compile("[\\s\x00\ud800-\udfff]+")


class Events(Referee):
    async def start(self, visit: Visit, name: str, seconds: int) -> Event:
        assert visit.server_id is not None
        name = _GAPS.sub(" ", name).strip()
        if len(name) > LONGEST_NAME or is_blank(name):
            raise Refusal(EventReason.NAME, count=LONGEST_NAME)
        if not HOUR <= seconds <= _LONGEST:
            raise Refusal(EventReason.LENGTH)
        last = await self.latest(visit.server_id)
        if last and last.is_running(visit.time):
            raise Refusal(EventReason.RUNNING)
        number = last.number + 1 if last else 1
        event = Event(new_id(visit.time), visit.server_id, number, name, visit.time + seconds)
        try:
            await self._database.commit(
                events.insert(event),
                outbox.add(Announcement(AnnouncementKind.EVENT_START, event.id), visit.time),
                outbox.add(Announcement(AnnouncementKind.EVENT_END, event.id), event.ends_at),
            )
        except Conflict:
            raise Refusal(EventReason.RUNNING) from None
        return event

    async def end(self, visit: Visit, event_id: int) -> None:
        await self.running(visit, event_id)
        try:
            await self._database.commit(
                events.end(event_id, visit.time),
                events.close_games(event_id, visit.time),
                outbox.reschedule(Announcement(AnnouncementKind.EVENT_END, event_id), visit.time),
            )
        except Conflict:
            raise Refusal(EventReason.ENDED) from None

    async def enter(self, visit: Visit, event_id: int) -> Seat:
        await self.running(visit, event_id)
        return Seat(Mode.EVENT, visit.player_id, event_id)

    async def note_post(self, event: Event, channel_id: int, post_id: int) -> None:
        await self._database.commit(events.note_post(event.id, channel_id, post_id))

    async def conclude(self, event: Event) -> Ranking:
        """The final ranking. It also closes any game that was being dealt during an early end."""
        await self._database.commit(events.close_games(event.id, event.ends_at))
        return await self._ranking(event)

    async def find(self, event_id: int) -> Event | None:
        return await events.load(self._database, event_id)

    async def latest(self, server_id: int) -> Event | None:
        return next(iter(await events.latest(self._database, server_id, 1)), None)

    async def running(self, visit: Visit, event_id: int) -> Event:
        event = await self.find(event_id)
        if not (event and event.server_id == visit.server_id and event.is_running(visit.time)):
            raise Refusal(EventReason.ENDED)
        return event

    async def standings(self, visit: Visit, event: Event) -> Standings:
        return Standings(event, await self._ranking(event), await self._standing(visit, event))

    async def past_winners(self, server_id: int) -> list[tuple[Event, Ranking]]:
        """For a server with no event running. The latest is first."""
        return [
            (event, await self._ranking(event))
            for event in await events.latest(self._database, server_id, _PAST_LISTED)
        ]

    async def deal(self, visit: Visit, seat: Seat, size: int) -> Deal:
        """Each attempt has tiles of its own, or else they could be learnt by heart."""
        event = await self.running(visit, seat.scope)
        return replace(await super().deal(visit, seat, size), closes_at=event.ends_at)

    async def verdict(self, visit: Visit, saved: SavedGame) -> EventResult:
        event = await self.find(saved.seat.scope)
        return EventResult(await self._standing(visit, event) if event else None)

    async def _ranking(self, event: Event) -> Ranking:
        ranking = await scores.ranking(self._database, event.server_id, event.ladder, _LISTED)
        if ranking.top:
            return ranking
        return replace(ranking, was_emptied=await events.has_scored_games(self._database, event.id))

    async def _standing(self, visit: Visit, event: Event) -> Standing | None:
        return await scores.standing(self._database, event.server_id, event.ladder, visit.player_id)
