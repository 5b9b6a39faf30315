"""Why something to do with an event is refused."""

from bot.common.marks import N_, N_count, Reason


class EventReason(Reason):
    ENDED = N_("That event has ended. Type `/event` to see what is on now, or who won.")
    GAME_GONE = N_("That game is no longer here. Type `/event` to see what is on now.")
    RUNNING = N_("An event is already running. Type `/event` to see it, or to end it.")
    NAME = N_count(
        "An event needs a name, of at most {count} character.",
        "An event needs a name, of at most {count} characters.",
    )
    LENGTH = N_("An event lasts from an hour to 30 days.")
