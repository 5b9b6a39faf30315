"""A duel in plain sentences, which chat and the web share."""

from bot.common.marks import N_
from bot.engine.challenge import CHALLENGE_MOVES
from bot.features.duels.errors import DuelReason
from bot.features.duels.models import Dropped, Duel, Duelist
from bot.game.mode_text import ModeText
from bot.game.state import GameState
from bot.game.text import aim, tallied
from bot.i18n.markup import from_now, plain
from bot.i18n.text import say, say_count


def duelist_name(side: Duelist) -> str:
    # Translators: stands for the name of someone who has erased their data.
    return plain(side.name) if side.player_id else say("A former player")


def verdict(duel: Duel) -> str:
    """Who won a settled duel."""
    scores = [side.score for side in duel.sides if side.score is not None]
    if duel.winner:
        name = duelist_name(duel.winner)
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
        if duel.is_open:
            return [waiting_for(duel, state.slot.player_id)]
        return [verdict(duel), *(outcome_of(duel, side) for side in duel.sides)]


def terms_of(duel: Duel) -> str:
    terms = say_count(
        "Same tiles, {count} move each, played in private.",
        "Same tiles, {count} moves each, played in private.",
        CHALLENGE_MOVES,
    )
    return f"{terms}\n{aim(duel.rules)}"


def why_dropped(duel: Duel) -> str:
    match duel.dropped:
        case Dropped.DECLINED:
            return say("**{name}** declined the challenge.", name=duelist_name(duel.opponent))
        case Dropped.WITHDRAWN:
            return say("**{name}** withdrew the challenge.", name=duelist_name(duel.challenger))
        case Dropped.LAPSED:
            return say("**{name}** did not answer in time.", name=duelist_name(duel.opponent))
        case None if all(side.player_id for side in duel.sides):
            return say("This challenge was not taken up.")
        case None:
            return say("This challenge is off, and one of its players has erased their data.")


def outcome_of(duel: Duel, side: Duelist) -> str:
    if side.score is not None:
        return f"**{duelist_name(side)}**: {tallied(duel.rules, side.score)}"
    if side.player_id is None:
        return say("**A former player** erased their data, and has no score.")
    return say("**{name}** did not finish.", name=duelist_name(side))


def waiting_for(duel: Duel, player_id: int) -> str:
    rival = duel.rival_of(player_id)
    # Translators: {when} is such as "in 3 hours".
    return say(
        "Waiting for **{name}**, whose time ends {when}.",
        name=duelist_name(rival),
        when=from_now(duel.deadline),
    )
