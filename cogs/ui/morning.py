"""The morning post."""

from discord import ButtonStyle

from bot.modes import Mode
from bot.records import Standing
from bot.services.mornings import DayResults, Morning
from bot.words.challenges import tallied
from bot.words.speech import say, say_count
from cogs.ui.cards import GOLD, Card, Part, Upload
from cogs.ui.challenge import PlayDaily
from cogs.ui.coach_actions import ReviewChallenge
from cogs.ui.components import LINE, button, row
from cogs.ui.podium import placed, players
from cogs.ui.words import date_of, plain


def _daily(daily: DayResults) -> list[Part]:
    top = daily.ranking.top
    streak = say_count(
        "🔥 Server streak: {count} day", "🔥 Server streak: {count} days", daily.streak
    )
    parts: list[Part] = [
        say("### 📅 Daily results\n-# {date}", date=date_of(daily.day)),
        "\n".join(placed(standing, tallied(daily.rules, standing.score)) for standing in top),
        f"{players(daily.ranking.players)}\n{streak}",
    ]
    if daily.replay:
        instead = say("-# The winner's replay could not be attached here.")
        alt = say("A replay of the winning game, by {name}.", name=top[0].name)
        parts.append(Upload("replay.gif", daily.replay, lambda: instead, alt))
    return parts


def _week(winner: Standing) -> str:
    return say(
        "### 👑 Last week's winner\n**{name}**, with a score of {score}.",
        name=plain(winner.name),
        score=winner.score,
    )


def morning_post(morning: Morning) -> Card:
    daily, winner = morning.daily, morning.weeks_winner
    buttons = [button(say("Play"), PlayDaily(), ButtonStyle.primary)]
    if daily:
        buttons.append(button(say("Review"), ReviewChallenge(Mode.DAILY, daily.day)))
    return Card(
        *(_daily(daily) if daily else ()),
        _week(winner) if winner else None,
        LINE,
        say("A new daily has opened."),
        row(*buttons),
        accent=GOLD,
    )
