"""A server's settings, and what has come of its posts and its champion's role."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.common.clock import DAY, HOUR

# Kinds of announcement, whose subject is a server.
MORNING, CHAMPION, RECORD = "morning", "champion", "record"
HOURS = range(24)
_MOST_REFUSALS = 3


class Fault(StrEnum):
    """Why a post or a role did not go through. Stored: never change a value."""

    GONE = "gone"
    FORBIDDEN = "forbidden"
    REFUSED = "refused"
    # Only of a role.
    POWERFUL = "powerful"
    UNCHECKED = "unchecked"
    MEMBER_LEFT = "member-left"
    TWO_FACTOR = "two-factor"


class Hold(StrEnum):
    """How a champion stands with the role. Stored: never change a value."""

    # Written before Discord is asked, or after a crash the gift would pass for a role of their own.
    GIVING = "giving"
    GIVEN = "given"
    HAD_BEFORE = "had-before"


class Unreturned(NamedTuple):
    player_id: int
    role_id: int


@dataclass(frozen=True)
class Award:
    role_id: int
    player_id: int
    # The ladder that they won.
    week: str
    hold: Hold = field(default=Hold.GIVEN, compare=False)


@dataclass(frozen=True)
class GuildSettings:
    id: int
    locale: str = ""
    language: str | None = None
    reported_day: int = 0
    channel_id: int | None = None
    refusals: int = 0
    post_fault: Fault | None = None
    role_id: int | None = None
    role_fault: Fault | None = None
    given: Award | None = None
    # The role that the bot has created.
    own_role_id: int | None = None
    # As the process with the server's shard last saw it.
    sees_every_channel: bool = False
    posts_records: bool = False
    # In UTC.
    post_hour: int = 0
    game_channels: tuple[int, ...] = ()

    @property
    def speaks(self) -> str:
        return self.language or self.locale

    @property
    def posts_to(self) -> int | None:
        """The chosen channel, unless the bot has given up on it."""
        has_given_up = self.post_fault is Fault.GONE or self.refusals >= _MOST_REFUSALS
        return None if has_given_up else self.channel_id

    def last_morning(self, now: int) -> int:
        """The latest day on which the hour for posts has come."""
        return (now - self.post_hour * HOUR) // DAY

    def next_morning_at(self, now: int) -> int:
        """When results are next posted. It is in the past if they are due."""
        return max(self.reported_day + 2, self.last_morning(now)) * DAY + self.post_hour * HOUR
