"""Why a player cannot have their data."""

from bot.words.marks import Reason, later


class PrivacyReason(Reason):
    TOO_LARGE = later(
        "Even zipped, your data is larger than Discord allows here. "
        "Try in a server with a higher upload limit, or ask the bot's host."
    )
