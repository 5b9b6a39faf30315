"""An event, and how it stands."""

from dataclasses import dataclass

from bot.game.ladders import Ladder
from bot.game.models import Ranking, Standing

# Kinds of announcement. The last is an edit of the start post that Discord did not take at first.
EVENT_START, EVENT_END, EVENT_EDIT = "event-start", "event-end", "event-edit"


@dataclass(frozen=True)
class Event:
    id: int
    guild_id: int
    number: int
    name: str
    ends_at: int
    # The post that announced it.
    channel_id: int | None = None
    post_id: int | None = None

    @property
    def ladder(self) -> str:
        return Ladder.EVENT.on(0, self.id)

    def is_running(self, now: int) -> bool:
        return now < self.ends_at


@dataclass(frozen=True)
class Standings:
    event: Event
    ranking: Ranking
    own: Standing | None
