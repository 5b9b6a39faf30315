"""An event in plain sentences, which chat and the web share."""

from bot.game.models import Standing
from bot.i18n.text import say


def event_lines(best: Standing | None, is_closed: bool) -> list[str]:
    """For an attempt that has ended."""
    ended = [say("The event has ended.")] if is_closed else []
    if best is None:
        return ended
    ranked = say(
        "Your best in this event is {score}, in place {place}.", score=best.score, place=best.place
    )
    return [ranked, *ended]
