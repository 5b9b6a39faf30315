"""The calendar in plain sentences, which chat and the web share."""

from babel.dates import get_day_names

from bot.common.clock import DAY, HOUR, monday_of
from bot.features.calendar.models import Plan
from bot.features.races.text import game_night
from bot.i18n.language import current_language
from bot.i18n.markup import in_local_time, plain
from bot.i18n.text import say, say_count


def length_of(seconds: int) -> str:
    if seconds < DAY:
        return say_count("{count} hour", "{count} hours", seconds // HOUR)
    return say_count("{count} day", "{count} days", seconds // DAY)


def weekdays() -> list[str]:
    """From Monday."""
    names = get_day_names("wide", "stand-alone", current_language().locale)
    return [names[day] for day in range(7)]


def utc_clock(time: int) -> str:
    # Translators: {time} is such as "14:05".
    return say("{time} UTC", time=f"{time % DAY // HOUR:02}:{time % HOUR // 60:02}")


def utc_time(time: int) -> str:
    """For a menu or a modal, where Discord shows no time as the reader's own.

    >>> utc_time(3660)
    'Thursday 01:01 UTC'
    """
    return f"{weekdays()[time // DAY - monday_of(time // DAY)]} {utc_clock(time)}"


def coming_up() -> str:
    # Translators: a heading, over the events and game nights on a server's calendar.
    return say("Coming up")


def repeat_of(is_weekly: bool) -> str:
    return say("Every week") if is_weekly else say("Once")


def name_of(plan: Plan) -> str:
    """It is not escaped."""
    return game_night(plan.rules) if plan.rules else plan.name


def title_of(plan: Plan) -> str:
    return f"{'🏁' if plan.rules else '🎪'} {plain(name_of(plan))}"


def details_of(plan: Plan) -> str:
    lasts = [] if plan.rules else [say("Lasts {length}", length=length_of(plan.seconds))]
    return " · ".join([in_local_time(plan.starts_at), *lasts, *[repeat_of(True)] * plan.is_weekly])
