"""Why something is refused to a manager, or because of one."""

from bot.words.marks import Reason, later


class RankingReason(Reason):
    BANNED = later(
        "A manager has banned you from this server's rankings, events and co-op board. "
        "Your own game goes on: type `/2048`."
    )
    # Translators: the answer to a second tap on a confirmation.
    DONE_ALREADY = later("That has been done already.")
