"""What each ranking is called, and how a score on it reads."""

from bot.common.clock import DAY, monday_of
from bot.common.ids import time_of
from bot.common.marks import N_
from bot.game.ladders import Ladder
from bot.game.models import Score, Standing
from bot.game.text import unfinished_mark
from bot.i18n.text import date_at, say, say_count

# Translators: a ranking's name. {size} is a board's size.
_SIZED = N_("Best on {size}")
TITLES = {
    # Translators: a ranking's name.
    Ladder.BEST: N_("Best score"),
    # Translators: a ranking's name, for scores made before any undo or hint.
    Ladder.UNASSISTED: N_("Unassisted score"),
    # Translators: a ranking's name.
    Ladder.WEEK: N_("This week"),
    # Translators: a ranking's name.
    Ladder.DAILY: N_("Today's daily"),
    # Translators: a ranking's name.
    Ladder.YESTERDAY: N_("Yesterday's daily"),
    # Translators: a ranking's name. It adds up the week's dailies.
    Ladder.LEAGUE: N_("Weekly league"),
    # Translators: a ranking's name.
    Ladder.DUELS: N_("Duel wins"),
    # Translators: a ranking's name.
    Ladder.RACES: N_("Race wins"),
}


# Translators: a daily that equals par is worth 100 points in the league.
LEAGUE_TERMS = N_("Your best five dailies of a week add up, from Monday (UTC). Par is worth 100.")


def title(ladder: Ladder) -> str:
    return say(TITLES.get(ladder, _SIZED), size=ladder.replace("x", "×"))


def title_of(score: Score) -> str:
    """A ranking that starts afresh is told by its date."""
    time = time_of(score.reached)
    if score.ladder is Ladder.WEEK:
        return say("Week of {date}", date=date_at(monday_of(time // DAY) * DAY))
    if score.ladder is Ladder.DAILY:
        return say("Daily of {date}", date=date_at(score.scope * DAY))
    if score.ladder is Ladder.EVENT:
        return say("Event, {date}", date=date_at(time))
    return title(score.ladder)


def result_of(ladder: Ladder, standing: Standing, has_points: bool) -> str:
    score = standing.score
    if ladder.counts_wins:
        result = say_count("**{count} win**", "**{count} wins**", score)
    elif has_points:
        result = say_count("**{count} point**", "**{count} points**", score)
    else:
        # Translators: {tile} is the largest tile.
        result = say("**{score}** · tile {tile}", score=score, tile=str(standing.tile))
    return result + unfinished_mark(standing)
