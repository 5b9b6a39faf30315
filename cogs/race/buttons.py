"""A race's buttons."""

from cogs._kit.custom_ids import CustomId


class JoinRace(CustomId, verb="join-race"):
    race_id: int


class StartRace(CustomId, verb="start-race"):
    race_id: int


class CancelRace(CustomId, verb="cancel-race"):
    race_id: int


class RaceAgain(CustomId, verb="race-again"):
    race_id: int
