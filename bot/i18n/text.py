"""Sentences, numbers, dates and lists in the current language.

A sentence is whole, with named placeholders. An int is written as the language writes numbers, so
a tile, which is always plain digits, is passed as a str.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache

from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent

from bot.common.clock import DAY
from bot.common.marks import Reason
from bot.i18n.language import Language, current_language


@lru_cache(maxsize=8192)
def _number(language: Language, amount: int) -> str:
    return format_decimal(amount, locale=language.locale)


def _fill(sentence: str, values: dict[str, object]) -> str:
    for name, value in values.items():
        if isinstance(value, int):
            values[name] = number(value)
    return sentence.format_map(values)


def say(sentence: str, /, **values: object) -> str:
    """
    >>> say("Score {score}, largest tile {tile}", score=20_480, tile="2048")
    'Score 20,480, largest tile 2048'
    """
    return _fill(current_language().translations.gettext(sentence), values)


def say_as(sense: str, sentence: str, /) -> str:
    """For wording that has another sense elsewhere, and so needs a translation of its own.

    >>> say_as("page", "Next")
    'Next'
    """
    return current_language().translations.pgettext(sense, sentence)


def say_count(one: str, many: str, /, count: int, **values: object) -> str:
    """
    >>> say_count("{count} move", "{count} moves", 1200)
    '1,200 moves'
    """
    return _fill(
        current_language().translations.ngettext(one, many, count), {"count": count, **values}
    )


def say_why(reason: Reason, values: dict[str, object]) -> str:
    if isinstance(reason.value, str):
        return say(reason.value, **values)
    one, many = reason.value
    count = values["count"]
    assert isinstance(count, int)
    return _fill(current_language().translations.ngettext(one, many, count), dict(values))


def number(amount: int) -> str:
    return _number(current_language(), amount)


def stopwatch(tenths: int) -> str:
    """
    >>> stopwatch(634)
    '1:03.4'
    """
    minutes, rest = divmod(tenths, 600)
    return f"{minutes}:{format_decimal(rest / 10, '00.0', locale=current_language().locale)}"


def percent(share: float) -> str:
    return format_percent(share, locale=current_language().locale)


@lru_cache(maxsize=256)
def _date(language: Language, time: int) -> str:
    return format_date(datetime.fromtimestamp(time, UTC), locale=language.locale)


def date_at(time: int) -> str:
    """The date in UTC, which is where the game's days begin."""
    return _date(current_language(), time)


def listed(items: Sequence[str]) -> str:
    """
    >>> listed(["16", "8", "4"])
    '16, 8 and 4'
    """
    return format_list(items, locale=current_language().locale)


def sized(size: int) -> str:
    return f"{size}×{size}"


def date_of(day: int) -> str:
    return date_at(day * DAY)
