"""Why the web board turns a page, or one of its messages, away."""

from bot.common.marks import N_, Reason


class WebReason(Reason):
    # Translators: "Keys & swipe" is a button's label.
    BAD_LINK = N_(
        "This link is incomplete or not valid. "
        "For a new one, type `/2048` in Discord and press **Keys & swipe**."
    )
    # Translators: "Keys & swipe" is a button's label.
    EXPIRED = N_(
        "This link has expired. For a new one, type `/2048` in Discord and press **Keys & swipe**."
    )
    # Translators: "Keys & swipe" is a button's label.
    USED = N_(
        "A link works once, and this one has been used. "
        "For your own, type `/2048` in Discord and press **Keys & swipe**."
    )
    # Translators: "Keys & swipe" is a button's label.
    SIGNED_OUT = N_(
        "This browser is not signed in. "
        "To sign in, type `/2048` in Discord and press **Keys & swipe**."
    )
    NOT_ON_THE_WEB = N_("This board is played in chat only.")
    TURNED_OFF = N_("This bot's host has turned that off. Type `/2048` to play in chat.")
    # Translators: {reason} is Discord's own, in English.
    UNPROVEN = N_("Discord did not confirm who is playing.\n{reason}")
    FULL = N_("The web board is full just now. Your game can still be played in Discord.")
    CROWDED_OUT = N_("You have too many boards open, so this one has stopped.")
    NOT_UNDERSTOOD = N_("The bot did not understand that. Reload the page.")
    # Translators: "Keys & swipe" is a button's label.
    NO_GUILD = N_(
        "This browser has no server just now. "
        "In one that you belong to, type `/2048` and press **Keys & swipe**."
    )
    NOT_THERE = N_("The bot cannot tell that you are in that server. Type `/2048` there first.")
    CANNOT_WRITE = N_("You cannot write in that channel just now, so nothing was done.")
    CANNOT_POST = N_("The bot cannot post in that channel from here. Do this in Discord instead.")
    NOT_A_GAME_CHANNEL = N_("This server keeps public games out of that channel.")
