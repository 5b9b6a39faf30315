"""What covers the board when a game has ended: how it ended, and what it came to."""

from bot.records import Duel, Standing
from bot.services.daily import DailyResult
from bot.services.events import EventResult
from bot.services.view import View
from bot.words.challenges import duelist_name, standing, tallied, verdict
from bot.words.speech import say

__all__ = ["ending"]


def _heading(view: View) -> str:
    if view.board.is_stuck:
        # Translators: a large heading on the board.
        return say("Game over!")
    # Translators: large headings, when a challenge's last move is made, or its time ends.
    return say("Finished!") if view.is_over else say("Time is up.")


def _in_event(best: Standing | None, is_closed: bool) -> list[str]:
    ended = [say("The event has ended.")] if is_closed else []
    if best is None:
        return ended
    ranked = say(
        "Your best in this event is {score}, in place {place}.", score=best.score, place=best.place
    )
    return [ranked, *ended]


def _came_to(view: View) -> list[str]:
    tally = tallied(view.rules, view.tally)
    match view.result:
        case DailyResult(place=place, streak=streak) if view.moves:
            return [tally, *standing(place, streak)]
        case Duel(is_open=True) as duel:
            rival = next(side for side in duel.sides if side.player_id != view.seat.player_id)
            # Translators: the other player in a duel has yet to finish.
            return [tally, say("Waiting for {name}.", name=duelist_name(rival))]
        case Duel() as duel:
            return [tally, verdict(duel)]
        case EventResult(standing=best):
            return _in_event(best, view.is_closed)
        case _ if view.move_limit:
            return [tally]
        case _ if view.is_best:
            return [say("A personal best!")]
        case _:
            return [say("Your best is still {best}.", best=view.best)]


def ending(view: View) -> dict[str, str]:
    return {"heading": _heading(view), "text": "\n".join(_came_to(view))}
