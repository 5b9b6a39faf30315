"""The rankings. Their values are stored, in the database and in buttons: never change one."""

from enum import StrEnum

from bot.engine.board import CLASSIC_SIZE


class Ladder(StrEnum):
    """One ranking within a server's leaderboard."""

    BEST = "best"
    UNASSISTED = "unassisted"
    WEEK = "week"
    DAILY = "daily"
    # These two have no scores of their own: they are read from the dailies'.
    YESTERDAY = "yesterday"
    LEAGUE = "league"
    DUELS = "duels"
    RACES = "races"
    EVENT = "event"
    SIZE_3 = "3x3"
    SIZE_5 = "5x5"
    SIZE_6 = "6x6"
    SIZE_7 = "7x7"
    SIZE_8 = "8x8"

    @classmethod
    def of_size(cls, size: int) -> "Ladder":
        return cls.BEST if size == CLASSIC_SIZE else cls(f"{size}x{size}")

    @property
    def counts_wins(self) -> bool:
        """If so, no one game is behind a score."""
        return self in (Ladder.DUELS, Ladder.RACES)

    def on(self, day: int, scope: int = 0) -> str:
        """The name that scores are stored under on a given day, for a slot with this scope."""
        if self is Ladder.EVENT:
            return f"event:{scope}"
        if self is Ladder.YESTERDAY:
            return Ladder.DAILY.on(day - 1)
        if self is Ladder.WEEK:
            return f"week:{(day + 3) // 7}"  # Day 0 was a Thursday; weeks start on Monday.
        return f"daily:{day}" if self is Ladder.DAILY else self.value
