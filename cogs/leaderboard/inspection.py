"""The card that shows a manager the game behind a score."""

from datetime import timedelta

from babel.dates import format_timedelta

from bot.common.marks import N_
from bot.features.leaderboard.inspection import Inspection, Withheld
from bot.game.models import Score
from bot.i18n.language import current_language
from bot.i18n.markup import UNPRINTABLE, from_now, plain
from bot.i18n.text import listed, number, say, say_count
from cogs._kit.cards import GOLD, Card, Part, Upload
from cogs._kit.components import menu
from cogs.leaderboard.buttons import PickInspection

MOST_OPTIONS = 25
_MOST_NAMED = 10
_NO_REPLAY = N_("-# No replay: the bot may not attach it here.")


def _pace(found: Inspection) -> list[str]:
    seconds = max(found.last_click_at - found.begun_at, 1)
    # A threshold of 2 keeps "90 minutes" from becoming "2 hours".
    time = format_timedelta(
        timedelta(seconds=seconds), threshold=2, locale=current_language().locale
    )
    return [
        # Translators: {when} is a date and a time.
        say("Begun {when}", when=f"<t:{found.begun_at}:f>"),
        # Translators: {time} is such as "12 minutes".
        say_count("{count} move in {time}", "{count} moves in {time}", found.moves, time=time),
        say("Moves a minute: {pace}", pace=round(found.moves * 60 / seconds)),
        say("Undos: {undos} · Hints: {hints}", undos=found.undos, hints=found.hints),
    ]


def _opening(found: Inspection) -> str:
    opening = found.opening
    if opening is None:
        return say("Nobody else had these tiles.")
    if not opening.players:
        return say("No other player began with the same move.")
    lines = [
        # Translators: how many first moves were the very same as someone else's.
        say_count(
            "Longest opening shared with another player: **{shared} of {count} move**",
            "Longest opening shared with another player: **{shared} of {count} moves**",
            found.moves,
            shared=opening.moves,
        )
    ]
    names = [plain(name) for name in opening.players if name][:_MOST_NAMED]
    if names:
        # Translators: names the players of this server who made the same opening.
        lines.append(say("In this server: {names}", names=listed(names)))
    if unnamed := len(opening.players) - len(names):
        # Translators: counts those who made the same opening, and are not named.
        lines.append(say("Players not named here: {players}", players=unnamed))
    return "\n".join(lines)


def _parts(found: Inspection | Withheld) -> list[Part]:
    if isinstance(found, Inspection):
        alt = say("An animation of the game.")
        return [
            "\n".join(_pace(found)),
            _opening(found),
            Upload("replay.gif", found.replay, lambda: say(_NO_REPLAY), alt)
            if found.replay
            else say(_NO_REPLAY),
            say("-# This is the whole game so far. Pauses slow the pace; typed moves raise it."),
        ]
    if found.until is None:
        return [say("The game behind this score cannot be shown.")]
    # Translators: {when} is such as "in 3 hours".
    wait = say(
        "Others can still play this challenge, so its games are secret. It closes {when}.",
        when=from_now(found.until),
    )
    return [wait]


def inspection_card(
    heading: str | None,
    shown: Score,
    found: Inspection | Withheld,
    titles: dict[Score, str],
    pick: PickInspection,
) -> Card:
    labels = {
        each.stored_as: f"{number(each.score)} · {UNPRINTABLE.sub(' ', title)}"
        for each, title in titles.items()
    }
    return Card(
        heading,
        f"{plain(titles[shown])} · **{number(shown.score)}**",
        *_parts(found),
        menu(pick, labels, shown.stored_as) if len(labels) > 1 else None,
        accent=GOLD,
    )
