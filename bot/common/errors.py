"""The failures that a player or a host is told about in words."""

from bot.common.marks import N_, Reason


class BusyReason(Reason):
    CONTESTED = N_("Too much is happening to this game at once. Nothing changed: try again.")
    RESTARTING = N_("The bot is restarting. Your game is safe: try again in a moment.")
    YOUR_JOB = N_("The coach is still busy with your last request. Try again after that.")
    OTHERS_JOBS = N_("The coach is busy with other players. Try again in a minute.")


class Refusal(Exception):
    """A player asked for something that they cannot have.

    A service gives a reason and its values, for a front end to put into the player's language.
    A front end gives the sentence itself.
    """

    def __init__(self, reason: Reason | str, /, **values: object) -> None:
        super().__init__(reason if isinstance(reason, str) else reason.value)
        self.reason = None if isinstance(reason, str) else reason
        self.values = values


class HostError(Exception):
    """Something that only the host can mend. The message gives the cause and the fix."""


class DatabaseFault(HostError):
    """The database cannot be used just now."""
