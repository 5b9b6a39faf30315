"""What is on a server's calendar."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.common.clock import DAY, HOUR, WEEK, monday_of
from bot.engine.rules import Rules
from bot.game.guild_models import GuildSettings

# A kind of announcement: that a plan is coming, or has been taken off the calendar.
PLAN_NOTICE = "plan-notice"

# How long before its start a game night's lobby is posted, and a weekly repeat is announced.
LOBBY_AHEAD = 10 * 60
NOTICE_AHEAD = DAY


class When(NamedTuple):
    """In UTC. Monday is 0."""

    weekday: int
    hour: int
    is_weekly: bool

    def next_after(self, now: int) -> int:
        """
        >>> When(weekday=3, hour=2, is_weekly=False).next_after(0) == 2 * HOUR
        True
        """
        first = (monday_of(0) + self.weekday) * DAY + self.hour * HOUR
        return now + WEEK - (now - first) % WEEK


@dataclass(frozen=True)
class Plan:
    """An event, which has a name, or a game night, which has rules."""

    id: int
    guild_id: int
    # The next start.
    starts_at: int
    is_weekly: bool
    seconds: int
    name: str = ""
    rules: Rules | None = None
    # The post that announced that start.
    channel_id: int | None = None
    post_id: int | None = None
    is_removed: bool = False

    @property
    def opens_at(self) -> int:
        """When the bot has to act on it."""
        return self.starts_at - (LOBBY_AHEAD if self.rules else 0)

    @property
    def ends_at(self) -> int:
        return self.starts_at + self.seconds

    def weeks_later(self, weeks: int) -> "Plan":
        return replace(self, starts_at=self.starts_at + weeks * WEEK)

    def as_of(self, now: int) -> "Plan":
        """Its latest repeat to have opened. Downtime may have passed over several."""
        return self.weeks_later((now - self.opens_at) // WEEK if self.is_weekly else 0)

    def overlaps(self, other: "Plan") -> bool:
        return any(
            one.starts_at < another.ends_at and another.starts_at < one.ends_at
            for one in self._first_repeats()
            for another in other._first_repeats()
        )

    def _first_repeats(self) -> list["Plan"]:
        # No plan's next start is much over a week away, so two that ever meet do so within these.
        return [self.weeks_later(weeks) for weeks in range(3 if self.is_weekly else 1)]


def lobby_channels(settings: GuildSettings) -> Sequence[int]:
    """Those to try before the channel for posts, where games are kept out of that one."""
    if settings.channel_id in (None, *settings.game_channels):
        return ()
    # Some take no post, as a forum does not. Each refusal counts against the bot, so not all 25.
    return settings.game_channels[:3]


class PingRole(NamedTuple):
    id: int
    is_on: bool
