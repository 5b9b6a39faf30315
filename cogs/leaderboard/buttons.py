"""The buttons of /leaderboard and /moderate."""

from bot.game.ladders import Ladder
from cogs._kit.custom_ids import Action


class TurnPage(Action, verb="page"):
    viewer_id: int
    ladder: Ladder
    number: int


class PickLadder(Action, verb="ladder"):
    viewer_id: int


class RemoveScores(Action, verb="remove"):
    server_id: int
    player_id: int


class ResetScores(Action, verb="reset"):
    server_id: int


class BanPlayer(Action, verb="ban"):
    server_id: int
    player_id: int


class PickInspection(Action, verb="inspect"):
    server_id: int
    player_id: int
