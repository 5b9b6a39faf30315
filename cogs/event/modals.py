"""The modals that start an event, and that put an event or a game night on the calendar."""

from collections.abc import Collection, Mapping
from typing import Any, TypeVar

import discord
from discord import SelectOption, ui

from bot.common.clock import DAY, HOUR, WEEK
from bot.common.errors import Refusal
from bot.engine.rules import Rules
from bot.features.calendar.models import When
from bot.features.calendar.text import length_of, repeat_of, utc_clock, utc_time, weekdays
from bot.features.events.service import LONGEST_NAME
from bot.features.races.models import MINUTES
from bot.features.races.text import title_of
from bot.game.errors import PlayReason
from bot.i18n.text import say
from cogs._kit.custom_ids import CustomId
from cogs.event.buttons import PlanEvent, PlanGameNight, StartEvent

# None is longer than a week, so any of them can repeat.
PLANNED_LENGTHS = (HOUR, 3 * HOUR, DAY, 3 * DAY, WEEK)
_LENGTHS = (*PLANNED_LENGTHS, 30 * DAY)
_Value = TypeVar("_Value")
_Field = ui.Label[ui.Modal]


def _menu(
    title: str, name: str, labels: Mapping[Any, str], chosen: object = None, note: str | None = None
) -> _Field:
    options = [
        SelectOption(label=label, value=str(value), default=value == chosen)
        for value, label in labels.items()
    ]
    menu = ui.Select[ui.Modal](custom_id=name, options=options)
    return ui.Label(text=title, description=note, component=menu)


def _event_fields(lengths: Collection[int]) -> list[_Field]:
    name = ui.TextInput[ui.Modal](custom_id="name", max_length=LONGEST_NAME)
    labels = {seconds: length_of(seconds) for seconds in lengths}
    return [
        ui.Label(text=say("Name of the event"), component=name),
        _menu(say("How long it lasts"), "seconds", labels, DAY),
    ]


def _time_fields(now: int) -> list[_Field]:
    hours = {hour: utc_clock(hour * HOUR) for hour in range(24)}
    repeats = {weekly: repeat_of(bool(weekly)) for weekly in (0, 1)}
    # Translators: {time} is such as "Friday 14:05 UTC".
    clock = say("It is now {time}.", time=utc_time(now))
    return [
        _menu(say("Day, in UTC"), "weekday", dict(enumerate(weekdays())), note=clock),
        _menu(say("Time, in UTC"), "hour", hours),
        _menu(say("How often"), "weekly", repeats, 0),
    ]


def _modal(title: str, action: CustomId, *fields: _Field) -> ui.Modal:
    modal = ui.Modal(title=title, custom_id=str(action))
    for field in fields:
        modal.add_item(field)
    return modal


def start_modal() -> ui.Modal:
    return _modal(say("Start an event"), StartEvent(), *_event_fields(_LENGTHS))


def event_plan_modal(now: int) -> ui.Modal:
    fields = [*_event_fields(PLANNED_LENGTHS), *_time_fields(now)]
    return _modal(say("Plan an event"), PlanEvent(), *fields)


def game_night_modal(now: int) -> ui.Modal:
    goals = {rules: title_of(rules) for rules in MINUTES}
    goal = _menu(say("What to race for"), "goal", goals, Rules.TO_512)
    return _modal(say("Plan a game night"), PlanGameNight(), goal, *_time_fields(now))


class Answers:
    """What came back from one of them."""

    def __init__(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        fields = (label["component"] for label in data["components"])
        self._fields = {field["custom_id"]: field for field in fields}

    @property
    def name(self) -> str:
        return str(self._fields["name"]["value"])

    @property
    def when(self) -> When:
        weekday, hour = self.choice("weekday", range(7)), self.choice("hour", range(24))
        return When(weekday, hour, bool(self.choice("weekly", (0, 1))))

    def choice(self, name: str, allowed: Collection[_Value]) -> _Value:
        for value in allowed:
            if self._fields[name]["values"] == [str(value)]:
                return value
        raise Refusal(PlayReason.NOT_A_CHOICE)

    @property
    def any_length(self) -> int:
        """A modal that was opened before an upgrade offers more of them."""
        return self.choice("seconds", range(HOUR, max(_LENGTHS) + 1, HOUR))
