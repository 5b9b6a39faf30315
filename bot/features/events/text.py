"""An event in plain sentences, which chat and the web share."""

from bot.common.marks import N_
from bot.features.events.errors import EventReason
from bot.game.mode_text import ModeText
from bot.game.models import Ranking, Standing
from bot.game.state import GameState
from bot.i18n.markup import plain
from bot.i18n.text import say


class EventText(ModeText):
    # Translators: a mode's name: a server's competition.
    name = N_("Event")
    title = N_("{name}'s event game")
    gone = EventReason.GAME_GONE

    def result(self, state: GameState) -> list[str]:
        lines = []
        if isinstance(best := state.result, Standing):
            ranked = N_("Your best in this event is {score}, in place {place}.")
            lines.append(say(ranked, score=best.score, place=best.place))
        return [*lines, say("The event has ended.")] if state.is_closed else lines


def results_removed() -> str:
    # Translators: of an event, after a manager has reset the leaderboard.
    return say("Its results were removed.")


def who_won(ranking: Ranking) -> str:
    if not ranking.top:
        return results_removed() if ranking.was_emptied else say("Nobody won.")
    winner = ranking.top[0]
    return say("🏆 **{name}** won with {score}.", name=plain(winner.name), score=winner.score)
