"""A page of a ranking: on the leaderboard, and in a day's full results."""

from collections.abc import Callable

from bot.common.marks import N_
from bot.engine.board import CLASSIC_SIZE, SIZES
from bot.features.daily.league import week_of
from bot.features.daily.text import par_line
from bot.features.leaderboard.service import Page
from bot.features.leaderboard.text import LEAGUE_TERMS, TITLES, result_of, title
from bot.game.ladders import Ladder
from bot.game.models import Actor, Standing
from bot.i18n.markup import plain
from bot.i18n.text import date_of, number, say, say_as
from cogs._kit.cards import GOLD, Card, Part
from cogs._kit.components import LINE, Component, button, menu, row
from cogs._kit.custom_ids import CustomId
from cogs._kit.text import MEDALS
from cogs.leaderboard.buttons import PickLadder, ShowResults, TurnPage

# Each ladder in the menu, and the way on to it. None promises a place: a reader may be banned.
LADDERS = {
    Ladder.BEST: N_("Type `/2048` to play. This ranks scores made in this server."),
    Ladder.UNASSISTED: N_("Type `/2048` to play. This ranks scores before any undo or hint."),
    Ladder.WEEK: N_("Type `/2048` to play. This ranks games begun since Monday (UTC)."),
    Ladder.DAILY: N_("Type `/daily` here to play, or to add a result from elsewhere."),
    Ladder.YESTERDAY: N_("Type `/daily` to play today's."),
    Ladder.LEAGUE: LEAGUE_TERMS,
    Ladder.DUELS: N_("Type `/duel` to challenge someone."),
    Ladder.RACES: N_("Type `/race` to begin one. This counts races of two or more."),
    **{
        # Translators: leave `/2048 size:{size}` as it is.
        Ladder.of_size(size): N_("Type `/2048 size:{size}` to play.")
        for size in SIZES
        if size != CLASSIC_SIZE
    },
}


def _line(ladder: Ladder, standing: Standing, has_points: bool) -> str:
    medal, result = MEDALS.get(standing.place, ""), result_of(ladder, standing, has_points)
    return f"**{number(standing.place)}.** {medal}{plain(standing.name)} · {result}"


def _listing(actor: Actor, page: Page) -> list[Part]:
    if not page.standings:
        return [say("Nobody is here yet.")]
    name, ladder = plain(actor.name), page.ladder
    if page.own:
        # Translators: a heading over the line of the player who asked for the leaderboard.
        heading = say("-# {name}'s place", name=name)
        own = f"{heading}\n{_line(ladder, page.own, page.has_points)}"
    else:
        own = say("{name} is not in this ranking.", name=name)
    return ["\n".join(_line(ladder, each, page.has_points) for each in page.standings), LINE, own]


def _paging(page: Page, turn_to: Callable[[int], CustomId]) -> Component | None:
    if not (page.number or page.has_more):
        return None
    return row(
        # Translators: a button, for the previous page.
        button(say("Previous"), turn_to(max(page.number - 1, 0)), enabled=page.number > 0),
        # Translators: a button, for the next page.
        button(say_as("page", "Next"), turn_to(page.number + 1), enabled=page.has_more),
    )


def _heading(name: str, page: Page, *, is_final: bool) -> str:
    # Translators: under the name of a ranking that is not final yet.
    note = (page.par and par_line(page.par)) if is_final else say("So far")
    return f"### 🏆 {name}" + (f"\n-# {note}" if note else "")


def leaderboard_card(actor: Actor, page: Page, occupied: list[Ladder]) -> Card:
    viewer, ladder = actor.player_id, page.ladder
    offered = [each for each in LADDERS if each in (*TITLES, *occupied, ladder)]
    return Card(
        _heading(title(ladder), page, is_final=ladder not in (Ladder.DAILY, Ladder.LEAGUE)),
        *_listing(actor, page),
        f"-# {say(LADDERS[ladder], size=ladder[0])}",
        menu(PickLadder(viewer), {each.value: title(each) for each in offered}, ladder),
        _paging(page, lambda to: TurnPage(viewer, ladder, to)),
        accent=GOLD,
    )


def results_card(actor: Actor, page: Page, day: int) -> Card:
    """The daily of a day that has closed, or the league of its week."""
    daily, week = say("Daily of {date}", date=date_of(day)), week_of(day)
    if is_league := page.ladder is Ladder.LEAGUE:
        # Translators: {date} is a Monday.
        name = say("League, week of {date}", date=date_of(week.start))
        heading = _heading(name, page, is_final=actor.day >= week.stop)
        other = button(daily, ShowResults(Ladder.DAILY, day, 0))
    else:
        heading = _heading(daily, page, is_final=True)
        other = button(title(Ladder.LEAGUE), ShowResults(Ladder.LEAGUE, day, 0))
    return Card(
        heading,
        *_listing(actor, page),
        f"-# {say(LEAGUE_TERMS)}" if is_league else None,
        _paging(page, lambda to: ShowResults(page.ladder, day, to)),
        row(other),
        accent=GOLD,
    )
