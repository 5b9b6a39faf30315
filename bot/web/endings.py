"""What covers the board when a game has ended: how it ended, and what it came to."""

from bot.features.daily.models import DailyResult
from bot.features.daily.text import standing_lines
from bot.features.duels.models import Duel
from bot.features.duels.text import duelist_name, verdict
from bot.features.events.models import EventResult
from bot.features.events.text import event_lines
from bot.game.state import GameState
from bot.game.text import best_sentence, tallied
from bot.i18n.text import say


def _heading(state: GameState) -> str:
    if state.board.is_stuck:
        # Translators: a large heading on the board.
        return say("Game over!")
    # Translators: large headings, when a challenge's last move is made, or its time ends.
    return say("Finished!") if state.is_over else say("Time is up.")


def _came_to(state: GameState) -> list[str]:
    tally = tallied(state.rules, state.tally)
    match state.result:
        case DailyResult(place=place, streak=streak, is_final=is_final) if state.moves:
            return [tally, *standing_lines(place, streak, is_final)]
        case Duel(is_open=True) as duel:
            rival = duel.rival_of(state.slot.player_id)
            # Translators: the other player in a duel has yet to finish.
            return [tally, say("Waiting for {name}.", name=duelist_name(rival))]
        case Duel() as duel:
            return [tally, verdict(duel)]
        case EventResult(standing=best):
            return event_lines(best, state.is_closed)
        case _ if state.move_limit:
            return [tally]
        case _:
            return [best_sentence(state.best, state.is_best)]


def ending(state: GameState) -> dict[str, str]:
    return {"heading": _heading(state), "text": "\n".join(_came_to(state))}
