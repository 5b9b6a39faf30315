"""A duel's buttons."""

from cogs._kit.custom_ids import Action


class AcceptDuel(Action, verb="accept"):
    duel_id: int


class DeclineDuel(Action, verb="decline"):
    duel_id: int


class PlayDuel(Action, verb="duel"):
    duel_id: int


class Rematch(Action, verb="rematch"):
    duel_id: int


class WithdrawDuel(Action, verb="withdraw"):
    duel_id: int
