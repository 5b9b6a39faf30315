"""What each ranking is called."""

from bot.common.clock import DAY
from bot.common.ids import time_of
from bot.common.marks import later
from bot.game.ladders import Ladder
from bot.game.models import Held
from bot.i18n.text import date_at, say

# Translators: a ranking's name. {size} is a board's size.
_SIZED = later("Best on {size}")
TITLES = {
    # Translators: a ranking's name.
    Ladder.BEST: later("Best score"),
    # Translators: a ranking's name, for scores made before any undo or hint.
    Ladder.UNASSISTED: later("Unassisted score"),
    # Translators: a ranking's name.
    Ladder.WEEK: later("This week"),
    # Translators: a ranking's name.
    Ladder.DAILY: later("Today's daily"),
    # Translators: a ranking's name.
    Ladder.DUELS: later("Duel wins"),
}


def title(ladder: Ladder) -> str:
    return say(TITLES.get(ladder, _SIZED), size=ladder.replace("x", "×"))


def title_of(held: Held) -> str:
    """A ranking that starts afresh is told by its date."""
    time = time_of(held.reached)
    if held.ladder is Ladder.WEEK:
        monday = time - (time // DAY + 3) % 7 * DAY
        return say("Week of {date}", date=date_at(monday))
    if held.ladder is Ladder.DAILY:
        return say("Daily of {date}", date=date_at(held.scope * DAY))
    if held.ladder is Ladder.EVENT:
        return say("Event, {date}", date=date_at(time))
    return title(held.ladder)
