"""The lines of a ranking in a post."""

from bot.records import Standing
from bot.words.speech import number, say, say_count
from cogs.ui.words import plain

MEDALS = {1: "🥇 ", 2: "🥈 ", 3: "🥉 "}


def unfinished_mark(standing: Standing) -> str:
    # Translators: follows the result of a daily that was not played to its end.
    return f" · {say('unfinished')}" if standing.is_unfinished else ""


def placed(standing: Standing, result: str) -> str:
    place = MEDALS.get(standing.place) or f"**{number(standing.place)}.** "
    return f"{place}{plain(standing.name)} · **{result}**{unfinished_mark(standing)}"


def players(count: int) -> str:
    return say_count("{count} player", "{count} players", count)
