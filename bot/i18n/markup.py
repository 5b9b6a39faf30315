"""The little markup that sentences hold. Chat takes it as it is, and the web page reads it too."""

import re
import unicodedata

# Control characters and line breaks, and the marks that turn the text after them around.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# More than markdown's own: these also begin mentions, links, emoji and timestamps.
_MARKUP = re.compile(r"[\\*_~|`<>#\[\]():@/-]")


def plain(text: str) -> str:
    """Someone's text, made to show as itself inside a message."""
    escaped = _MARKUP.sub(r"\\\g<0>", UNPRINTABLE.sub(" ", text)).replace("@", "@\u200b")
    # Without a left-to-right mark, a right-to-left name drags the numbers after it along.
    is_right_to_left = not text.isascii() and any(
        unicodedata.bidirectional(character) in ("R", "AL") for character in text
    )
    return escaped + "\u200e" if is_right_to_left else escaped


def from_now(time: int) -> str:
    """Discord shows this as "in 3 hours" or "2 days ago", in the reader's language."""
    return f"<t:{time}:R>"


def time_of_day(time: int) -> str:
    """Discord shows this as "9:00 AM", in the reader's time zone."""
    return f"<t:{time}:t>"


def in_local_time(time: int) -> str:
    """Discord shows this as a weekday, a date and a time, in the reader's own time zone."""
    return f"<t:{time}:F>"
