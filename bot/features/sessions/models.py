"""Links, the browsers that they sign in, and the servers that those can play for."""

from typing import NamedTuple

from bot.game.models import GameSlot


class Link(NamedTuple):
    id: int
    slot: GameSlot
    name: str
    # Their Discord's. A language chosen in /settings comes before it.
    locale: str
    guild_id: int | None
    # The past game that it opens for analysis, if it is not for play.
    game_id: int | None = None
    browser_id: int | None = None
    claimed_by: str | None = None


class SavedPress(NamedTuple):
    """The last press of a browser that was saved, so that none is played twice."""

    page: int = 0
    number: int = 0
    stamp: int = 0


class Browser(NamedTuple):
    id: int
    player_id: int
    name: str
    locale: str
    # Such as "Chrome · Android". Empty if that is not known.
    label: str
    guild_id: int | None
    used_at: int
    ends_at: int
    press: SavedPress = SavedPress()


class SignIn(NamedTuple):
    browser: Browser
    key: str
    link: Link | None = None


class UsedGuild(NamedTuple):
    id: int
    # The player's name there.
    name: str
    # Discord tells the bot no name for a server that it is not in.
    guild_name: str
    # Where the player began. It is 0 for a server that is known only by their scores.
    channel_id: int
    channel_name: str
    used_at: int


class Choices(NamedTuple):
    """What can be changed from elsewhere about how a browser's pages look."""

    guild_id: int | None
    theme: str | None
    language: str | None


class GameVersion(NamedTuple):
    revision: int
    closes_at: int | None
