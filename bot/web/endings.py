"""What covers the board when a game has ended: how it ended, and what it came to."""

from bot.features.daily.models import DailyResult
from bot.features.daily.text import standing_lines
from bot.features.duels.models import Duel
from bot.features.duels.text import duelist_name, verdict
from bot.features.events.models import EventResult
from bot.features.events.text import event_lines
from bot.game.state import View
from bot.game.text import best_sentence, tallied
from bot.i18n.text import say


def _heading(view: View) -> str:
    if view.board.is_stuck:
        # Translators: a large heading on the board.
        return say("Game over!")
    # Translators: large headings, when a challenge's last move is made, or its time ends.
    return say("Finished!") if view.is_over else say("Time is up.")


def _came_to(view: View) -> list[str]:
    tally = tallied(view.rules, view.tally)
    match view.result:
        case DailyResult(place=place, streak=streak, is_final=is_final) if view.moves:
            return [tally, *standing_lines(place, streak, is_final)]
        case Duel(is_open=True) as duel:
            rival = duel.rival_of(view.seat.player_id)
            # Translators: the other player in a duel has yet to finish.
            return [tally, say("Waiting for {name}.", name=duelist_name(rival))]
        case Duel() as duel:
            return [tally, verdict(duel)]
        case EventResult(standing=best):
            return event_lines(best, view.is_closed)
        case _ if view.move_limit:
            return [tally]
        case _:
            return [best_sentence(view.best, view.is_best)]


def ending(view: View) -> dict[str, str]:
    return {"heading": _heading(view), "text": "\n".join(_came_to(view))}
