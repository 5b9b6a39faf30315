"""What the page hears, and what the log gets, when something goes wrong."""

import logging

from bot.common.errors import DatabaseFault, Refusal
from bot.features.sessions.errors import WebReason
from bot.game.errors import PlayReason, UnreadableGame
from bot.i18n.text import say, say_why

log = logging.getLogger(__name__)

# Whether the page comes back by itself, or when the player asks. After other refusals it does not.
_RETRY: dict[object, str] = {
    PlayReason.RESTARTING: "soon",
    WebReason.FULL: "ask",
    WebReason.CROWDED_OUT: "ask",
    WebReason.UNPROVEN: "ask",
}


def explain(error: Exception) -> str:
    if isinstance(error, Refusal):
        sentence = say_why(error.reason, error.values) if error.reason else str(error)
        # Chat sets a command's name off with these.
        return sentence.replace("`", "")
    if isinstance(error, UnreadableGame):
        log.error("%s", error)
        return say("Sorry, this saved game is damaged and cannot be read. Your scores are safe.")
    if isinstance(error, DatabaseFault):
        log.error("%s", error)
        return say(
            "The bot cannot reach its saved games just now. Your game is safe: try again soon."
        )
    log.error("The web board failed.", exc_info=error)
    return say("Something went wrong on our side. Your game is safe: try again.")


def goodbye(error: Exception) -> dict[str, object]:
    if isinstance(error, Refusal):
        retry = _RETRY.get(error.reason, "never")
    else:
        retry = "soon" if isinstance(error, DatabaseFault) else "ask"
    return {"type": "goodbye", "text": explain(error), "retry": retry}
