"""A daily in plain sentences, which chat and the web share."""

from bot.common.clock import DAY
from bot.common.marks import N_
from bot.features.daily.errors import DailyReason
from bot.features.daily.league import percent_of_par
from bot.features.daily.models import DailyResult
from bot.game.mode_text import ModeText
from bot.game.state import GameState
from bot.i18n.markup import from_now
from bot.i18n.text import percent, say, say_count, say_why


def par_line(par: int) -> str:
    # Translators: as in golf, the result to measure oneself against. A bot scored it that day.
    return say("🤖 Par: {par}, scored by a bot", par=par)


def par_lines(result: DailyResult) -> list[str]:
    if result.par is None:
        return []
    share = percent(percent_of_par(result.score, result.par) / 100)
    # Translators: {percent} is such as "94%".
    return [say("{percent} of par", percent=share), par_line(result.par)]


def standing_lines(result: DailyResult) -> list[str]:
    """Where a daily leaves its player."""
    lines = par_lines(result)
    if result.place and result.is_final:
        lines.append(say("Place {place} in this server", place=result.place))
    elif result.place:
        lines.append(say("Place {place} in this server so far", place=result.place))
    return [*lines, say_count("🔥 Streak: {count} day", "🔥 Streak: {count} days", result.streak)]


class DailyText(ModeText):
    # Translators: a mode's name.
    name = N_("Daily")
    title = N_("{name}'s daily")
    gone = DailyReason.GONE

    def result(self, state: GameState) -> list[str]:
        assert isinstance(state.result, DailyResult)
        return standing_lines(state.result) if state.moves else []


class PracticeText(DailyText):
    # Translators: a mode's name: a second attempt at a daily, which does not rank.
    name = N_("Practice")
    # Translators: under a second attempt at a daily. Keep this short.
    caution = N_("Practice: this does not rank.")

    def result(self, state: GameState) -> list[str]:
        return [say_why(DailyReason.PRACTICE, {})]


def next_daily(state: GameState) -> str:
    if state.is_closed:
        return say("A new daily has opened.")
    # Translators: {when} is such as "in 3 hours".
    return say("The next daily opens {when}.", when=from_now((state.slot.scope + 1) * DAY))
