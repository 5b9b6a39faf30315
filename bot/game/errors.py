"""What can go wrong with a game, and what its player is told."""

import logging

from bot.common.errors import DatabaseFault, Refusal
from bot.common.marks import N_, Reason
from bot.game.models import GameSlot
from bot.i18n.text import say, say_why

log = logging.getLogger(__name__)


class PlayReason(Reason):
    NOT_YOURS = N_("This game is someone else's. Type `/2048` to play your own game.")
    OTHER_CHANNEL = N_(
        "That board belongs to another channel. Type `/coop` to play this channel's board."
    )
    GONE = N_("That game is no longer here. Type `/2048` to play your own game.")
    COOP_GONE = N_("That game is no longer here. Type `/coop` to play this channel's board.")
    ONE_AT_A_TIME = N_("This board takes one move at a time.")
    NO_HINTS = N_("Hints are for your own games only. Type `/2048` to play your own game.")
    ONE_ATTEMPT = N_("A challenge has one attempt, and cannot be started again.")
    NOT_OVER = N_("This board is everyone's, so it starts again only when it is over.")
    NOT_STUCK = N_("This board starts again only if it gets stuck before the finish.")
    NO_SUCH_SIZE = N_("A board's size is from {smallest} to {largest}, not {size}.")
    ONE_SIZE = N_("This game is always played on 4×4.")
    TOO_FAST = N_("Too fast: that click did not count. Let the board catch up.")
    NO_MESSAGE = N_("That board is gone. Type `/2048` to bring it back.")
    NOT_A_CHOICE = N_("That is not one of this menu's choices.")
    STALE_COMMAND = N_("That command is no longer in use. Type `/help` for those that are.")
    STALE_BUTTON = N_("That button is no longer in use. Type `/2048` to play, or `/help` for more.")
    # Translators: Use External Apps is a permission: give it the name that it has in Discord.
    KEPT_PRIVATE = N_(
        "Nothing was posted: Discord shows this app's messages here only to you. Ask a manager "
        "to add the bot to the server, or to let you send messages and Use External Apps."
    )


class UnreadableGame(Exception):
    """A saved game is damaged."""

    def __init__(self, game_id: int, slot: GameSlot) -> None:
        super().__init__(f"Game {game_id} is damaged and cannot be read.")
        self.game_id = game_id
        self.slot = slot


class RankingReason(Reason):
    BANNED = N_(
        "A manager has banned you from this server's rankings, events, races and co-op board. "
        "Your own game goes on: type `/2048`."
    )
    # Translators: the answer to a second tap on a confirmation.
    DONE_ALREADY = N_("That has been done already.")


class GuildReason(Reason):
    NO_SUCH_HOUR = N_("The hour is from 0 to 23, in UTC, not {hour}.")
    # Translators: {channels} is such as "#games and #bots".
    NOT_A_GAME_CHANNEL = N_("This server keeps public games to {channels}. Try that there.")


def explain(error: BaseException) -> str:
    """What to tell the player. Whatever is not their doing is logged too."""
    if isinstance(error, Refusal):
        return say_why(error.reason, error.values) if error.reason else str(error)
    if isinstance(error, UnreadableGame):
        log.error("%s", error)
        return say("Sorry, this saved game is damaged and cannot be read. Your scores are safe.")
    if isinstance(error, DatabaseFault):
        log.error("%s", error)
        return say(
            "The bot cannot reach its saved games just now. Your game is safe: try again soon."
        )
    log.error("An interaction failed.", exc_info=error)
    return say("Something went wrong on our side. Your game is safe: try again.")
