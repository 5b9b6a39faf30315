"""Why a hint, a review, a replay or a puzzle is refused."""

from bot.common.marks import Reason, later


class CoachReason(Reason):
    STILL_BUSY = later("The coach is still busy with your last request. Try again after that.")
    BUSY = later("The coach is busy with other players. Try again in a minute.")
    OTHER_SIZE = later(
        "The coach knows only 4×4 boards, and this one is {size}×{size}. "
        "Replays work for every size."
    )
    NO_GAME = later("You have no game for that yet. Finish one with `/2048`.")
    NOT_YOURS = later("That is not one of your games. Type `/2048` to play your own.")
    NOT_PLAYED = later("You made no move in that challenge, so there is nothing to review.")
    NO_MOVES = later("That game has no moves yet.")
    STILL_GOING = later("That game is still going. The coach reviews it once it has ended.")
    STILL_OPEN = later("That challenge is still open to others. Come back when it has closed.")
    TOO_LARGE = later("The upload limit here is too small for a replay.")
    POSTED = later("You have already posted this replay.")
    OLD_PREVIEW = later("That preview is too old to post. Type `/replay` for a new one.")
    NO_PUZZLE = later("That puzzle is no longer here. Type `/puzzle` for another.")
