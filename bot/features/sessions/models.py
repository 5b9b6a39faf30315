"""A browser's admission to the web board."""

from typing import NamedTuple

from bot.game.models import GameSlot


class WebSession(NamedTuple):
    id: int
    slot: GameSlot
    name: str
    guild_id: int | None
    channel_id: int
    # Their Discord's. A language chosen in /settings comes before it.
    locale: str
    ends_at: int


class GameVersion(NamedTuple):
    """Enough of a session's game to tell whether it has changed."""

    game_id: int | None
    revision: int | None
    closes_at: int | None
    theme: str | None
    language: str | None
