"""The released home of `Turns`."""

from bot.services.turns import Turns

__all__ = ["Turns"]
