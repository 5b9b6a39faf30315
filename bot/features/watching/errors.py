"""Why something cannot be watched, or shown."""

from bot.common.marks import N_, Reason


class WatchReason(Reason):
    OVER = N_("This is over, or can no longer be watched. Type `/2048` in Discord to play.")
    CLOSED = N_("This player's game is not open to watchers.")
    FULL = N_("Too many people are watching just now.")
    SHOWN = N_("You have already shown this win.")
