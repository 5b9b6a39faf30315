"""What a challenge is played for, in plain sentences that chat and the web share."""

from bot.engine.rules import Rules
from bot.words.speech import number, say, say_count

__all__ = ["aim", "tallied"]


def aim(rules: Rules) -> str:
    if rules.has_points:
        return say("Keep the board clear: after each move, every empty cell scores a point.")
    return say("Merge tiles for the highest score.")


def tallied(rules: Rules, tally: int) -> str:
    """A challenge's result: "950 points", or the bare score under the classic rules."""
    return (
        say_count("{count} point", "{count} points", tally) if rules.has_points else number(tally)
    )
