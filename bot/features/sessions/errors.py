"""Why the web board turns a page, or one of its messages, away."""

from bot.common.marks import Reason, later


class WebReason(Reason):
    # Translators: "Keys & swipe" is a button's label.
    BAD_LINK = later(
        "This link is incomplete or not valid. "
        "For a new one, press Keys & swipe on your board in Discord."
    )
    # Translators: "Keys & swipe" is a button's label.
    EXPIRED = later(
        "This link has expired, and your game is saved. "
        "For a new one, press Keys & swipe on your board in Discord."
    )
    # Translators: "Keys & swipe" is a button's label.
    ENDED = later(
        "This link no longer works. For a new one, press Keys & swipe on your board in Discord."
    )
    NOT_ON_THE_WEB = later("This board is played in chat only.")
    UNPROVEN = later("Discord did not confirm who is playing.")
    FULL = later("The web board is full just now. Your game can still be played in Discord.")
    CROWDED_OUT = later("You have too many boards open, so this one has stopped.")
    TOO_FAST = later("Too fast: that move did not count.")
    NOT_UNDERSTOOD = later("The bot did not understand that. Reload the page.")
