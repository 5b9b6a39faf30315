"""What a challenge is for and what it came to, in plain sentences that chat and the web share."""

from collections.abc import Callable

from bot.features.duels.models import Duel, Duelist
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
