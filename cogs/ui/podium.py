"""The lines of a ranking in a post."""

from bot.records import Standing
from bot.words.speech import number, say_count
from cogs.ui.words import plain

__all__ = ["MEDALS", "placed", "players"]

MEDALS = {1: "🥇 ", 2: "🥈 ", 3: "🥉 "}


def placed(standing: Standing, result: str) -> str:
    place = MEDALS.get(standing.place) or f"**{number(standing.place)}.** "
    return f"{place}{plain(standing.name)} · **{result}**"


def players(count: int) -> str:
    return say_count("{count} player", "{count} players", count)
