"""What the page hears when something goes wrong."""

from bot.common.errors import BusyReason, DatabaseFault, Refusal
from bot.features.sessions.errors import WebReason
from bot.features.watching.errors import WatchReason
from bot.game.errors import explain

# Whether the page comes back by itself, or when the player asks. After other refusals it does not.
_RETRY: dict[object, str] = {
    BusyReason.RESTARTING: "soon",
    WebReason.FULL: "ask",
    WatchReason.FULL: "ask",
    WebReason.CROWDED_OUT: "ask",
    WebReason.UNPROVEN: "ask",
}


def goodbye(error: Exception) -> dict[str, object]:
    if isinstance(error, Refusal):
        retry = _RETRY.get(error.reason, "never")
    else:
        retry = "soon" if isinstance(error, DatabaseFault) else "ask"
    return {"type": "goodbye", "text": explain(error), "retry": retry}
