"""The buttons of /leaderboard and /moderate."""

from bot.game.ladders import Ladder
from cogs._kit.custom_ids import CustomId


class TurnPage(CustomId, verb="page"):
    viewer_id: int
    ladder: Ladder
    number: int


class PickLadder(CustomId, verb="ladder"):
    viewer_id: int


class ShowResults(CustomId, verb="results"):
    """A day's daily, or its week's league, for whoever presses it."""

    ladder: Ladder
    day: int
    number: int


class RemoveScores(CustomId, verb="remove"):
    guild_id: int
    player_id: int


class ResetScores(CustomId, verb="reset"):
    guild_id: int


class BanPlayer(CustomId, verb="ban"):
    guild_id: int
    player_id: int


class PickInspection(CustomId, verb="inspect"):
    guild_id: int
    player_id: int
