"""Why something cannot go on the calendar."""

from bot.common.marks import N_, Reason


class CalendarReason(Reason):
    FULL = N_("The calendar is full. Take something off it in `/event` first.")
    # Translators: {when} is a date and a time.
    EVENT_RUNNING = N_("**{name}** is running until {when}. Choose a later start, or end it early.")
    EVENT_PLANNED = N_(
        "That would overlap **{name}**, which starts {when}. A server has one event at a time: "
        "choose another time or length, or take that one off the calendar."
    )
    GAME_NIGHT_PLANNED = N_("There is a game night at that time already.")
