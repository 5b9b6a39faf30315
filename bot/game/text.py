"""A game in plain sentences, which chat and the web share."""

from bot.common.marks import N_
from bot.engine.board import CLASSIC_SIZE, Board
from bot.engine.game import WINNING_TILE
from bot.engine.rules import Rules
from bot.game.models import RANKED_HINTS, Standing
from bot.i18n.language import languages
from bot.i18n.text import number, say, say_count
from bot.render.themes import ThemeName


def goal(board: Board) -> str:
    largest = board.largest_tile
    # The smallest board cannot hold enough tiles to make 2048.
    if board.size < CLASSIC_SIZE or largest >= WINNING_TILE:
        return say("Next tile to make: {tile}", tile=str(largest * 2))
    return say("Join tiles to reach {tile}.", tile=str(WINNING_TILE))


def ranking_mark(is_barred: bool, is_coached: bool, undos: int, hints: int) -> str:
    """Empty where there is nothing to say."""
    if is_barred:
        # Translators: a manager has removed this game from the server's rankings.
        return say("No longer ranks here")
    if not is_coached:
        return ""
    if undos or hints:
        # Translators: the player has taken a move back, or a hint, in this game. Keep these short.
        return say("Undo used") if undos else say("Hint used")
    # Translators: a game is unassisted until its first undo or hint.
    return say("Unassisted")


def hints_mark(hints: int) -> str:
    if hints > RANKED_HINTS:
        # Translators: the game has had too many hints for any ranking. Keep this short.
        return say_count("No longer ranks: {count} hint", "No longer ranks: {count} hints", hints)
    # Translators: how many more hints a game can have and still rank. Keep this short.
    return say("Ranked hints left: {left}", left=RANKED_HINTS - hints)


def hint_warning() -> str:
    return say(
        "With one more, this game adds to no ranking, and is no win in your record. "
        "Its score so far stays, and it still counts for your personal best."
    )


def too_many_hints() -> str:
    return say_count(
        "A game with more than {count} hint is left out of the wins and the accuracy trend.",
        "A game with more than {count} hints is left out of the wins and the accuracy trend.",
        RANKED_HINTS,
    )


def aim(rules: Rules) -> str:
    if rules.has_points:
        # Translators: after each move, every empty cell scores a point. Keep this short.
        return say("Keep the board clear: +1 per empty cell, every move.")
    if rules.goal:
        return say("Join tiles to reach {tile}.", tile=str(rules.goal))
    return say("Join tiles for the highest score.")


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


def unfinished_mark(standing: Standing) -> str:
    # Translators: follows the result of a daily that was not played to its end.
    return f" · {say('unfinished')}" if standing.is_unfinished else ""


THEME_LABELS = {
    ThemeName.CLASSIC: N_("Theme: classic"),
    ThemeName.RAINBOW: N_("Theme: rainbow"),
    ThemeName.DARK: N_("Theme: dark"),
    ThemeName.CONTRAST: N_("Theme: high contrast"),
}
# In place of a language's code.
AS_DISCORD = "discord"


def language_labels() -> dict[str, str]:
    """Each is in its own words, for someone who cannot read the rest."""
    named = {code: each.name for code, each in languages().items()}
    return {AS_DISCORD: say("Language: as in Discord"), **named}
