"""The card of a player's record: a section for each mode that they have played."""

from functools import partial

from bot.engine.rules import Rules
from bot.features.races.text import title_of
from bot.features.stats.service import Record
from bot.game.models import Preferences
from bot.game.text import tallied, too_many_hints
from bot.i18n.markup import plain
from bot.i18n.text import listed, number, percent, say, say_count, sized, stopwatch
from bot.render.progress import draw_dailies, draw_games
from bot.render.themes import THEMES
from cogs._kit.cards import GOLD, Card, Part
from cogs._kit.chart import chart
from cogs._kit.components import LINE


def _rate(share: float) -> str:
    # Rounding must not turn "once" into never, or "all but once" into always.
    if 0 < share < 0.01:
        return f"<{percent(0.01)}"
    return percent(min(share, 0.99) if share < 1 else share)


def _bests(bests: dict[Rules, int]) -> list[str]:
    lines = []
    for rules, best in sorted(bests.items(), key=lambda each: not each[0].has_points):
        if rules.has_points:
            lines.append(say("Best: **{best}**", best=tallied(rules, best)))
        else:
            lines.append(say("Best score under the earlier rules: **{best}**", best=best))
    return lines


def _own_games(record: Record, preferences: Preferences) -> list[Part]:
    stats = record.stats
    if not stats.games:
        return []
    size = sized(stats.recent_size)
    bests = [
        # Translators: a score, and a board's size.
        say("**{best}** on {size}", best=best, size=sized(side))
        for side, best in stats.best_by_size.items()
    ]
    rates = [f"{tile}\u00a0**{_rate(share)}**" for tile, share in record.reached.items()]
    figures = say(
        "**Own games**\nBest: {bests}\nGames: **{games}** · Wins: **{wins}**\n"
        "Largest tile: **{tile}**\nHow often a {size} game makes each tile:\n{rates}",
        bests=listed(bests),
        games=stats.games,
        wins=stats.wins,
        tile=str(stats.top_tile),
        size=size,
        rates=" · ".join(rates),
    )
    if stats.has_hinted_games:
        figures += f"\n-# {too_many_hints()}"
    scores = "; ".join(number(score) for score, _ in stats.recent)
    games = chart(
        "scores",
        partial(draw_games, stats.recent, THEMES[preferences.theme]),
        say("Recent {size} scores, oldest first. Below each is its largest tile.", size=size),
        say("Recent {size} scores, oldest first: {scores}.", size=size, scores=scores),
        preferences,
    )
    return [figures, *games]


def _placed(rules: Rules, tally: int, place: int | None) -> str:
    result = tallied(rules, tally)
    # Translators: {result} is such as "712 points".
    return say("{result}, place {place}", result=result, place=place) if place else result


def _dailies(record: Record, preferences: Preferences) -> list[Part]:
    if not record.dailies:
        return []
    latest = record.dailies[-1]
    results = [_placed(daily.rules, daily.tally, daily.place) for daily in record.dailies]
    lines = [
        say("**Dailies**\nPlayed: **{played}**", played=record.dailies_played),
        *_bests(record.best_dailies),
        say_count(
            "Daily streak: **{count} day**\nLongest: **{longest}**",
            "Daily streak: **{count} days**\nLongest: **{longest}**",
            record.streaks.current,
            longest=record.streaks.longest,
        ),
        # Translators: {result} is such as "712 points, place 2".
        say("Latest: **{result}**", result=results[-1]),
    ]
    # Points and scores do not compare.
    bars = [(daily.tally, daily.place) for daily in record.dailies if daily.rules is latest.rules]
    if any(place for _, place in bars):
        caption = say("Recent dailies, oldest first. Below each is its place in this server.")
    else:
        caption = say("Recent dailies, oldest first.")
    text = say("Recent dailies, oldest first: {results}.", results="; ".join(results))
    days = chart("dailies", partial(draw_dailies, bars), caption, text, preferences)
    return ["\n".join(lines), *(days if len(results) > 1 else [])]


def _duels(record: Record, name: str, viewer: str | None) -> list[Part]:
    stats = record.stats
    if not (stats.duels_won or stats.duels_lost or stats.duels_tied):
        return []
    lines = [
        say(
            "**Duels**\n**{won}** won, **{lost}** lost, **{tied}** tied",
            won=stats.duels_won,
            lost=stats.duels_lost,
            tied=stats.duels_tied,
        ),
        *_bests(record.best_duels),
    ]
    if viewer and (between := record.against_viewer):
        lines.append(
            say(
                "{name} against {viewer}:\n**{won}** won, **{lost}** lost, **{tied}** tied",
                name=plain(name),
                viewer=plain(viewer),
                **between._asdict(),
            )
        )
    return ["\n".join(lines)]


def _races(record: Record) -> list[Part]:
    if not record.races:
        return []
    played, won = sum(each.played for each in record.races), sum(each.won for each in record.races)
    lines = [say("**Races**\nPlayed: **{played}** · Won: **{won}**", played=played, won=won)]
    for each in sorted(record.races, key=lambda each: each.rules.goal or 0):
        if each.rules.has_points:
            lines.append(f"{title_of(each.rules)} · **{tallied(each.rules, each.best_points)}**")
        elif each.best_tenths:
            lines.append(f"{title_of(each.rules)} · **{stopwatch(each.best_tenths)}**")
    return ["\n".join(lines)]


def _events(record: Record) -> list[Part]:
    if not record.events.played:
        return []
    return [
        say(
            "**Events**\nPlayed: **{played}** · Won: **{won}**\nBest: **{best}**",
            **record.events._asdict(),
        )
    ]


def _coaching(record: Record) -> list[Part]:
    lines = []
    if record.accuracies:
        trend = " → ".join(percent(accuracy / 100) for accuracy in record.accuracies)
        # Translators: {trend} is such as "58% → 64% → 71%".
        lines.append(say("Accuracy, oldest game first:\n**{trend}**", trend=trend))
    if record.puzzles_solved:
        lines.append(say("Puzzles solved: **{solved}**", solved=record.puzzles_solved))
    return ["\n".join([say("**With the coach**"), *lines])] if lines else []


def record_card(record: Record, name: str, viewer: str | None, preferences: Preferences) -> Card:
    """`viewer` is the name of whoever asked, if the record is someone else's."""
    sections = [
        _own_games(record, preferences),
        _dailies(record, preferences),
        _duels(record, name, viewer),
        _races(record),
        _events(record),
        _coaching(record),
    ]
    parts: list[Part] = [part for each in sections if each for part in (dict(LINE), *each)]
    if not parts:
        counted = say(
            "A record has own games, dailies, events, decided duels, races and solved puzzles. "
            "Co-op is not counted."
        )
        if viewer:
            parts = [counted, say("{name} has none of these yet.", name=plain(name))]
        else:
            advice = say("You have none of these yet. Type `/2048` or `/daily` to play.")
            parts = [counted, advice]
    return Card(say("### 📊 {name}'s record", name=plain(name)), *parts, accent=GOLD)
