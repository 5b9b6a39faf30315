"""A browser's admission to the web board."""

from typing import NamedTuple

from bot.game.models import Seat


class Sitting(NamedTuple):
    id: int
    seat: Seat
    name: str
    server_id: int | None
    channel_id: int
    # Their Discord's. A language chosen in /settings comes before it.
    locale: str
    ends_at: int


class Pulse(NamedTuple):
    """Enough of a sitting's game to tell whether it has changed."""

    game_id: int | None
    revision: int | None
    closes_at: int | None
    theme: str | None
    language: str | None
