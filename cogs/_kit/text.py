"""Wording that several messages share."""

import discord

from bot.common.blank import is_blank
from bot.game.models import Standing
from bot.game.text import unfinished_mark
from bot.i18n.markup import UNPRINTABLE, plain
from bot.i18n.text import number, say_count


def name_of(user: discord.abc.User) -> str:
    name = UNPRINTABLE.sub("", user.display_name).strip()
    return user.name if is_blank(name) else name


MEDALS = {1: "🥇 ", 2: "🥈 ", 3: "🥉 "}


def placed(standing: Standing, result: str) -> str:
    place = MEDALS.get(standing.place) or f"**{number(standing.place)}.** "
    return f"{place}{plain(standing.name)} · **{result}**{unfinished_mark(standing)}"


def players(count: int) -> str:
    return say_count("{count} player", "{count} players", count)
