"""The daily's buttons."""

from cogs._kit.custom_ids import Action


class ShareDaily(Action, verb="share"):
    day: int


class PlayDaily(Action, verb="daily"):
    """Opens today's daily, for whoever presses it."""
