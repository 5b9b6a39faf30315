"""A duel's buttons."""

from cogs._kit.custom_ids import CustomId


class AcceptDuel(CustomId, verb="accept"):
    duel_id: int


class DeclineDuel(CustomId, verb="decline"):
    duel_id: int


class PlayDuel(CustomId, verb="duel"):
    duel_id: int


class Rematch(CustomId, verb="rematch"):
    duel_id: int


class WithdrawDuel(CustomId, verb="withdraw"):
    duel_id: int
