"""Wording that several messages share."""

import re
import unicodedata

import discord

from bot.common.blank import is_blank
from bot.common.clock import DAY
from bot.game.models import Standing
from bot.i18n.text import date_at, number, say, say_count

# Control characters and line breaks, and the marks that turn the text after them around.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
# More than markdown's own: these also begin mentions, links, emoji and timestamps.
_MARKUP = re.compile(r"[\\*_~|`<>#\[\]():@/-]")


def name_of(user: discord.abc.User) -> str:
    name = _UNPRINTABLE.sub("", user.display_name).strip()
    return user.name if is_blank(name) else name


def plain(text: str) -> str:
    """Someone's text, made to show as itself inside a message."""
    escaped = _MARKUP.sub(r"\\\g<0>", _UNPRINTABLE.sub(" ", text)).replace("@", "@\u200b")
    # Without a left-to-right mark, a right-to-left name drags the numbers after it along.
    is_right_to_left = not text.isascii() and any(
        unicodedata.bidirectional(character) in ("R", "AL") for character in text
    )
    return escaped + "\u200e" if is_right_to_left else escaped


def date_of(day: int) -> str:
    return date_at(day * DAY)


def from_now(time: int) -> str:
    """Discord shows this as "in 3 hours" or "2 days ago", in the reader's language."""
    return f"<t:{time}:R>"


MEDALS = {1: "🥇 ", 2: "🥈 ", 3: "🥉 "}


def unfinished_mark(standing: Standing) -> str:
    # Translators: follows the result of a daily that was not played to its end.
    return f" · {say('unfinished')}" if standing.is_unfinished else ""


def placed(standing: Standing, result: str) -> str:
    place = MEDALS.get(standing.place) or f"**{number(standing.place)}.** "
    return f"{place}{plain(standing.name)} · **{result}**{unfinished_mark(standing)}"


def players(count: int) -> str:
    return say_count("{count} player", "{count} players", count)
