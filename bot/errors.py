"""The failures that a player or a host is told about in words."""

from bot.records import Seat

RESTARTING = "The bot is restarting. Your game is safe: try again in a moment."


class Refusal(Exception):
    """A player asked for something that they cannot have. The message is for them."""


class UnreadableGame(Exception):
    """A saved game is damaged."""

    def __init__(self, game_id: int, seat: Seat) -> None:
        super().__init__(f"Game {game_id} is damaged and cannot be read.")
        self.game_id = game_id
        self.seat = seat


class HostError(Exception):
    """Something that only the host can mend. The message gives the cause and the fix."""


class DatabaseFault(HostError):
    """The database cannot be used just now."""
