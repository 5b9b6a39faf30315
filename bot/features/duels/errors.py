"""Why something is refused in a duel."""

from bot.common.marks import N_, N_count, Reason


class DuelReason(Reason):
    GONE = N_("That duel is no longer here. Type `/duel` to start one.")
    GAME_GONE = N_("That game is no longer here. Type `/duel` to challenge someone.")
    NOT_YOURS = N_("This duel is between two other players. Type `/duel` to start yours.")
    ERASED = N_("That player has erased their data. Use `/duel` to challenge anyone.")
    YOURSELF = N_("You cannot duel yourself. Pick someone else, or try `/daily`.")
    NOT_HERE = N_("That player is not in this server, so they could not accept.")
    ANSWER_IN_CHAT = N_("The bot cannot check that server from here. Press **Accept** in Discord.")
    TURNED_OFF = N_("That player has turned duels off.")
    OWN_CHALLENGE = N_("This is your own challenge. It starts when your opponent accepts.")
    NOT_THE_CHALLENGER = N_("Only the challenger can withdraw. Press **Decline** to say no.")
    # Translators: {when} is such as "in 3 hours".
    WAITING_ELSEWHERE = N_(
        "You have challenged that player somewhere else already. That offer ends {when}."
    )
    # Translators: {when} is such as "in 3 hours".
    TOO_SOON = N_(
        "Your last challenge to that player was not accepted. You can challenge them again {when}."
    )
    # Translators: {when} is such as "in 3 hours".
    WITHDRAWN_TWICE = N_(
        "You have withdrawn two challenges to that player within a day, and each one pinged them. "
        "You can challenge them again {when}."
    )
    # Translators: {when} is such as "in 3 hours".
    TOO_MANY = N_count(
        "You have {count} challenge waiting for an answer. Withdraw it, or wait: it ends {when}.",
        "You have {count} challenges waiting for an answer. "
        "Withdraw one, or wait: the first ends {when}.",
    )
