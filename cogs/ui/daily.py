"""The daily's wording on a board."""

from discord import ButtonStyle

from bot.services.daily import DailyResult
from bot.services.view import View
from bot.words.speech import say, say_count
from cogs.ui import actions
from cogs.ui.components import Component, button
from cogs.ui.faces import Face
from cogs.ui.words import date_of

__all__ = ["DailyFace", "daily_standing"]


def daily_standing(result: DailyResult) -> str:
    streak = say_count("🔥 Streak: {count} day", "🔥 Streak: {count} days", result.streak)
    if not result.place:
        return streak
    place = say("Place {place} in this server", place=result.place)
    return f"{place}\n{streak}"


class DailyFace(Face):
    def title(self, view: View, name: str) -> str:
        return say("**{name}'s daily** · {date}", name=name, date=date_of(view.seat.scope))

    def ending(self, view: View) -> str:
        return daily_standing(view.result) if isinstance(view.result, DailyResult) else ""

    def ending_buttons(self, view: View) -> list[Component]:
        return [button(say("Share"), actions.ShareDaily(view.seat.scope), ButtonStyle.success)]
