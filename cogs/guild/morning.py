"""The morning post."""

from discord import ButtonStyle

from bot.common.clock import DAY
from bot.features.daily.league import week_of
from bot.features.daily.text import par_line
from bot.features.guilds.mornings import DayResults, Morning
from bot.game.guild_models import MORNING
from bot.game.ladders import Ladder
from bot.game.models import Standing
from bot.game.modes import Mode
from bot.game.text import tallied
from bot.i18n.language import language_for, use_language
from bot.i18n.markup import from_now, plain
from bot.i18n.text import date_of, say, say_count
from cogs._board.buttons import ReviewChallenge
from cogs._client import BaseCog
from cogs._kit.cards import GOLD, Card, Part, Upload
from cogs._kit.components import LINE, Component, button, row
from cogs._kit.text import placed, players
from cogs._outbox import GRACE_SECONDS
from cogs.daily.buttons import PlayDaily
from cogs.leaderboard.buttons import ShowResults


def _daily(daily: DayResults) -> list[Part]:
    top = daily.ranking.top
    streak = say_count(
        "🔥 Server streak: {count} day", "🔥 Server streak: {count} days", daily.streak
    )
    par = [par_line(daily.par)] if daily.par else []
    parts: list[Part] = [
        say("### 📅 Daily results\n-# {date}", date=date_of(daily.day)),
        "\n".join(placed(standing, tallied(daily.rules, standing.score)) for standing in top),
        "\n".join([*par, players(daily.ranking.players), streak]),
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


def _league(winner: Standing) -> str:
    return say_count(
        "### 🏅 Last week's league\n**{name}** won it, with {count} point.",
        "### 🏅 Last week's league\n**{name}** won it, with {count} points.",
        winner.score,
        name=plain(winner.name),
    )


def _results_buttons(morning: Morning) -> list[Component]:
    daily, sunday = morning.daily, week_of(morning.today).start - 1
    # Translators: a button, for every player's place.
    buttons = (
        [button(say("Full results"), ShowResults(Ladder.DAILY, daily.day, 0))] if daily else []
    )
    # Sunday's results lead to that league by themselves.
    if morning.league_winner and not (daily and daily.day <= sunday):
        label = say("Weekly league") if daily else say("Full results")
        buttons.append(button(label, ShowResults(Ladder.LEAGUE, sunday, 0)))
    return buttons


def morning_post(morning: Morning, closes_at: int | None) -> Card:
    """`closes_at` is the deadline of the daily that is open, if the post is to give it."""
    daily, winner = morning.daily, morning.weeks_winner
    buttons = [button(say("Play"), PlayDaily(), ButtonStyle.primary), *_results_buttons(morning)]
    if daily:
        buttons.append(button(say("Review"), ReviewChallenge(Mode.DAILY, daily.day)))
    deadline = "\n" + say("Deadline: {when}", when=from_now(closes_at)) if closes_at else ""
    return Card(
        *(_daily(daily) if daily else ()),
        _league(morning.league_winner) if morning.league_winner else None,
        _week(winner) if winner else None,
        LINE,
        say("A new daily has opened.") + deadline,
        row(*buttons),
        accent=GOLD,
    )


class MorningPost(BaseCog):
    async def cog_load(self) -> None:
        self.services.scheduler.add(lambda now: self.services.mornings.queue(now - GRACE_SECONDS))
        self.client.sender.register(MORNING, self._post)

    async def _post(self, guild_id: int, now: int) -> None:
        mornings, settings = self.services.mornings, await self.services.guilds.settings(guild_id)
        today = settings.last_morning(now)
        if settings.reported_day >= today - 1:
            # A later hour has been chosen since this was queued.
            return
        if settings.posts_to and (morning := await mornings.news(settings, today)):
            closes_at = (now // DAY + 1) * DAY if settings.post_hour else None
            with use_language(language_for(settings.speaks)):
                card = morning_post(morning, closes_at)
                await self.client.sender.post(settings, card, (guild_id, today))
        await mornings.note_told(settings, today)
