"""Why something is refused in a daily."""

from bot.common.marks import Reason, later


class DailyReason(Reason):
    UNFINISHED = later("You have not finished that challenge. Type `/daily` to play today's.")
    PRACTICE = later(
        "You erased your attempt at this daily, so another one is practice, and is neither ranked "
        "nor shared."
    )
    SHARED = later("You have already shared this daily in this channel.")
