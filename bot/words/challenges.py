"""What a challenge is for and what it came to, in plain sentences that chat and the web share."""

from collections.abc import Callable

from bot.engine.rules import Rules
from bot.records import Duel, Duelist
from bot.words.speech import number, say, say_count


def aim(rules: Rules) -> str:
    if rules.has_points:
        # Translators: after each move, every empty cell scores a point. Keep this short.
        return say("Keep the board clear: +1 per empty cell, every move.")
    return say("Join tiles for the highest score.")


def practice_mark() -> str:
    # Translators: under a second attempt at a daily. Keep this short.
    return say("Practice: this does not rank.")


def tallied(rules: Rules, tally: int) -> str:
    """A challenge's result: "950 points", or the bare score under the classic rules."""
    if rules.has_points:
        return say_count("{count} point", "{count} points", tally)
    return number(tally)


def outcome(rules: Rules, tally: int, moves: int) -> str:
    if not rules.has_points:
        return say_count(
            "Score {score} in {count} move", "Score {score} in {count} moves", moves, score=tally
        )
    points = tallied(rules, tally)
    # Translators: {points} is such as "712 points".
    return say_count("{points} in {count} move", "{points} in {count} moves", moves, points=points)


def standing(place: int | None, streak: int, is_final: bool) -> list[str]:
    """The lines for where a daily leaves its player."""
    lines = []
    if place and is_final:
        lines.append(say("Place {place} in this server", place=place))
    elif place:
        lines.append(say("Place {place} in this server so far", place=place))
    return [*lines, say_count("🔥 Streak: {count} day", "🔥 Streak: {count} days", streak)]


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
