"""A duel in plain sentences, which chat and the web share."""

from collections.abc import Callable

from bot.common.marks import N_
from bot.features.duels.errors import DuelReason
from bot.features.duels.models import Duel, Duelist
from bot.game.mode_text import ModeText
from bot.game.state import GameState
from bot.i18n.text import say, say_count


def duelist_name(side: Duelist, escape: Callable[[str], str] = str) -> str:
    # Translators: stands for the name of someone who has erased their data.
    return escape(side.name) if side.player_id else say("A former player")


def verdict(duel: Duel, escape: Callable[[str], str] = str) -> str:
    """Who won a settled duel."""
    scores = [side.score for side in duel.sides if side.score is not None]
    if duel.winner:
        name = duelist_name(duel.winner, escape)
        if len(scores) == 1:
            return say("🏆 {name} wins by forfeit.", name=name)
        return say_count(
            "🏆 {name} wins by {count} point.",
            "🏆 {name} wins by {count} points.",
            max(scores) - min(scores),
            name=name,
        )
    if scores:
        return say("It is a tie.")
    # Someone who has erased their data may have finished first.
    is_known = all(side.player_id for side in duel.sides)
    return say("Nobody finished in time.") if is_known else say("Nobody wins.")


class DuelText(ModeText):
    # Translators: a mode's name.
    name = N_("Duel")
    title = N_("{name}'s duel")
    gone = DuelReason.GAME_GONE

    def result(self, state: GameState) -> list[str]:
        duel = state.result
        assert isinstance(duel, Duel)
        if not duel.is_open:
            return [verdict(duel)]
        # Translators: the other player in a duel has yet to finish.
        return [say("Waiting for {name}.", name=duelist_name(duel.rival_of(state.slot.player_id)))]
