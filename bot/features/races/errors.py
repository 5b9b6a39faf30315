"""Why something is refused in a race."""

from bot.common.marks import N_, Reason


class RaceReason(Reason):
    GONE = N_("That race is no longer here. Type `/race` to begin one.")
    OVER = N_("That race is over. Type `/race` to begin one.")
    STARTED = N_("This race has started without you. You can join the next one.")
    NOT_OPEN = N_("This race has not started yet.")
    JOIN_IN_CHAT = N_("Join this race from its card in Discord.")
    FULL = N_("This race is full.")
    NOT_THE_HOST = N_("Only the player who began this race can start or cancel it.")
    TOO_LATE_TO_CANCEL = N_("This race is under way, and cannot be cancelled.")
