"""The failures that a player or a host is told about in words."""

from bot.common.marks import Reason


class Refusal(Exception):
    """A player asked for something that they cannot have.

    A service gives a reason and its values, for a front end to put into the player's language.
    A front end gives the sentence itself.
    """

    def __init__(self, reason: Reason | str, /, **values: object) -> None:
        super().__init__(reason if isinstance(reason, str) else reason.in_english(values))
        self.reason = None if isinstance(reason, str) else reason
        self.values = values


class HostError(Exception):
    """Something that only the host can mend. The message gives the cause and the fix."""


class DatabaseFault(HostError):
    """The database cannot be used just now."""
