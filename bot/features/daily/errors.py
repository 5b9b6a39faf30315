"""Why something is refused in a daily."""

from bot.common.marks import N_, Reason


class DailyReason(Reason):
    UNFINISHED = N_("You have not finished that challenge. Type `/daily` to play today's.")
    PRACTICE = N_(
        "You erased your attempt at this daily, so another one is practice, and is neither ranked "
        "nor shared."
    )
    GONE = N_("That game is no longer here. Type `/daily` to play today's challenge.")
    SHARED = N_("You have already shared this daily in this channel.")
