"""What a mode's games are called, and what they come to, for chat and the web alike."""

from typing import TYPE_CHECKING

from bot.common.marks import N_, Reason
from bot.game.errors import PlayReason
from bot.i18n.text import say

if TYPE_CHECKING:
    from bot.game.state import GameState


class ModeText:
    """This one serves an ordinary game. A feature overrides what its mode words otherwise."""

    # Translators: a mode's name, as in "Own game · 3 May 2026".
    name = N_("Own game")
    title = N_("{name}'s game")
    restart = N_("New game")
    # Why an old board does not work.
    gone: Reason = PlayReason.GONE
    # What a player should know while they play, if anything.
    caution: str | None = None

    def heading(self, state: "GameState") -> str:
        if state.board.is_stuck:
            # Translators: also a large heading on the web board.
            return say("Game over.")
        # Translators: headings, when a challenge's last move is made, or its time ends.
        return say("Finished!") if state.is_over else say("Time is up.")

    def result(self, state: "GameState") -> list[str]:
        if state.is_best:
            return [say("A personal best!")]
        return [say("Your best is still {best}.", best=state.best)]


class SharedText(ModeText):
    title = N_("This channel's game")
    gone = PlayReason.COOP_GONE

    def result(self, state: "GameState") -> list[str]:
        return [say("This channel's best yet!") if state.is_best else say("No move is left.")]
