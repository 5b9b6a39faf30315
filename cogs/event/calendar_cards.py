"""The calendar: its part of the /event card, and the post that announces a plan."""

from bot.features.calendar.models import Plan
from bot.features.calendar.text import coming_up, details_of, name_of, title_of, utc_time
from bot.i18n.markup import UNPRINTABLE, from_now
from bot.i18n.text import say
from cogs._kit.cards import GOLD, GREY, Card, Part, confirmation
from cogs._kit.components import LINE, button, menu, row
from cogs._kit.pings import ping_buttons
from cogs.event.buttons import AskRemovePlan, NewEventPlan, NewGameNight, PickPings, RemovePlan

ON, OFF = "on", "off"


def _rule() -> Part:
    """A copy, as the demo numbers a card's components in place, and the card may have several."""
    return dict(LINE)


def _entry(plan: Plan) -> str:
    return f"**{title_of(plan)}**\n-# {details_of(plan)}"


def listing(plans: list[Plan]) -> list[Part]:
    return [_rule(), f"### 🗓️ {coming_up()}", *map(_entry, plans)] if plans else []


def controls(plans: list[Plan], has_pings: bool) -> list[Part]:
    labels = {
        str(plan.id): f"{utc_time(plan.starts_at)} · {UNPRINTABLE.sub(' ', name_of(plan))}"
        for plan in plans
    }
    removal = menu(AskRemovePlan(), labels, "", say("Take off the calendar…"))
    pings = {OFF: say("Ping role for starts: off"), ON: say("Ping role for starts: on")}
    return [
        _rule(),
        row(
            button(say("Plan an event"), NewEventPlan()),
            button(say("Plan a game night"), NewGameNight()),
        ),
        *([removal] if plans else []),
        menu(PickPings(), pings, ON if has_pings else OFF),
    ]


def removal_question(plan: Plan) -> Card:
    question = f"### {say('Take this off the calendar?')}\n{_entry(plan)}"
    return confirmation(question, say("Take it off"), RemovePlan(plan.id))


def notice_post(plan: Plan, ping_role: int | None) -> Card:
    """It has no word that would be untrue after the start."""
    if plan.rules:
        about = say("Everyone races on the same tiles. The lobby opens ten minutes before.")
    else:
        about = say("In an event, the whole server plays for the best score until a deadline.")
    buttons = ping_buttons(ping_role)
    heading = f"### 🗓️ {say('On the calendar')}"
    entry = f"**{title_of(plan)}** · {from_now(plan.starts_at)}\n{details_of(plan)}"
    return Card(heading, entry, about, row(*buttons) if buttons else None, accent=GOLD)


def removed_post(plan: Plan) -> Card:
    """What its notice becomes."""
    return Card(f"### {title_of(plan)}", say("This was taken off the calendar."), accent=GREY)
