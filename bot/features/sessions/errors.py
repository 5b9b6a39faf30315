"""Why the web board turns a page, or one of its messages, away."""

from bot.common.marks import N_, Reason


class WebReason(Reason):
    # Translators: "Keys & swipe" is a button's label.
    BAD_LINK = N_(
        "This link is incomplete or not valid. "
        "For a new one, press Keys & swipe on your board in Discord."
    )
    # Translators: "Keys & swipe" is a button's label.
    EXPIRED = N_(
        "This link has expired, and your game is saved. "
        "For a new one, press Keys & swipe on your board in Discord."
    )
    # Translators: "Keys & swipe" is a button's label.
    ENDED = N_(
        "This link no longer works. For a new one, press Keys & swipe on your board in Discord."
    )
    NOT_ON_THE_WEB = N_("This board is played in chat only.")
    UNPROVEN = N_("Discord did not confirm who is playing.")
    FULL = N_("The web board is full just now. Your game can still be played in Discord.")
    CROWDED_OUT = N_("You have too many boards open, so this one has stopped.")
    TOO_FAST = N_("Too fast: that move did not count.")
    NOT_UNDERSTOOD = N_("The bot did not understand that. Reload the page.")
