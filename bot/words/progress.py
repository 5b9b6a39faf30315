"""Where an endless game stands, in plain sentences that chat and the web share."""

from bot.engine.board import CLASSIC_SIZE, Board
from bot.engine.game import WINNING_TILE
from bot.records import Standing
from bot.words.speech import say

__all__ = ["best_sentence", "event_lines", "goal", "ranking_mark"]


def goal(board: Board) -> str:
    largest = board.largest_tile
    # The smallest board cannot hold enough tiles to make 2048.
    if board.size < CLASSIC_SIZE or largest >= WINNING_TILE:
        return say("Next tile to make: {tile}", tile=str(largest * 2))
    return say("Join tiles to reach {tile}.", tile=str(WINNING_TILE))


def ranking_mark(is_barred: bool, is_unassisted: bool | None) -> str:
    """Empty where there is nothing to say."""
    if is_barred:
        # Translators: a manager has removed this game from the server's rankings.
        return say("No longer ranks here")
    if is_unassisted is None:
        return ""
    # Translators: a game is unassisted until its first undo or hint.
    return say("Unassisted") if is_unassisted else say("No longer unassisted")


def best_sentence(best: int, is_new: bool) -> str:
    return say("A personal best!") if is_new else say("Your best is still {best}.", best=best)


def event_lines(best: Standing | None, is_closed: bool) -> list[str]:
    """For an attempt that has ended."""
    ended = [say("The event has ended.")] if is_closed else []
    if best is None:
        return ended
    ranked = say(
        "Your best in this event is {score}, in place {place}.", score=best.score, place=best.place
    )
    return [ranked, *ended]
