"""Why a hint, a review, a replay or a puzzle is refused."""

from bot.common.marks import N_, Reason


class CoachReason(Reason):
    OTHER_SIZE = N_(
        "The coach knows only 4×4 boards, and this one is {size}×{size}. "
        "Replays work for every size."
    )
    NO_GAME = N_("You have no game for that yet. Finish one with `/2048`.")
    NOT_YOURS = N_("That is not one of your games. Type `/2048` to play your own.")
    NOT_PLAYED = N_("You made no move in that challenge, so there is nothing to review.")
    ERASED = N_("That game is no longer here. Erasing your data deleted the games that you had.")
    NOT_KEPT = N_(
        "You have no game in that challenge. If you played it, erasing your data deleted it."
    )
    NO_MOVES = N_("That game has no moves yet.")
    STILL_GOING = N_("That game is still going. The coach reviews it once it has ended.")
    STILL_OPEN = N_("That challenge is still open to others. Come back when it has closed.")
    TOO_LONG = N_("That game has over {most} moves, which is too many to step through.")
    NO_PRACTICE = N_("There is no practice from that position.")
    TOO_LARGE = N_("The upload limit here is too small for a replay.")
    POSTED = N_("You have already posted this replay.")
    OLD_PREVIEW = N_("That preview is too old to post. Type `/replay` for a new one.")
    NO_PUZZLE = N_("That puzzle is no longer here. Type `/puzzle` for another.")
