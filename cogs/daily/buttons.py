"""The daily's buttons."""

from cogs._kit.custom_ids import CustomId


class ShareDaily(CustomId, verb="share"):
    day: int


class PlayDaily(CustomId, verb="daily"):
    """Opens today's daily, for whoever presses it."""
