"""Why something to do with an event is refused."""

from bot.common.marks import Reason, later, later_count


class EventReason(Reason):
    ENDED = later("That event has ended. Type `/event` to see what is on now, or who won.")
    RUNNING = later("An event is already running. Type `/event` to see it, or to end it.")
    NAME = later_count(
        "An event needs a name, of at most {count} character.",
        "An event needs a name, of at most {count} characters.",
    )
    LENGTH = later("An event lasts from an hour to 30 days.")
