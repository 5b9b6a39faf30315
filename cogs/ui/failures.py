"""What the player hears, and what the log gets, when an interaction goes wrong."""

import logging

import discord

from bot.errors import DatabaseFault, Refusal, UnreadableGame
from bot.records import Mode
from cogs.ui.actions import ReplaceUnreadable
from cogs.ui.cards import RED, Card
from cogs.ui.components import button, row
from cogs.ui.reply import UNDELIVERED, Reply

log = logging.getLogger(__name__)

# Discord accepts nothing more for these, and counts further tries against the bot.
_BEYOND_REACH = {
    10062: "it came too late",
    40060: "it was already answered. Is another copy of the bot running?",
    10015: "its first response never arrived",
    50027: "it took more than 15 minutes",
}


def _unreadable(damage: UnreadableGame) -> Card:
    text = "Sorry, this saved game is damaged and cannot be read. Your scores are safe."
    if damage.seat.mode not in (Mode.SOLO, Mode.COOP):
        return Card(text, accent=RED)
    replace = button("New game", ReplaceUnreadable(damage.seat), discord.ButtonStyle.primary)
    return Card(text, row(replace), accent=RED)


def _explain(reply: Reply, error: BaseException) -> Card | None:
    if isinstance(error, Refusal):
        return Card(str(error))
    if isinstance(error, UnreadableGame):
        reply.failure = "unreadable_game"
        log.error("%s", error)
        return _unreadable(error)
    if isinstance(error, DatabaseFault):
        reply.failure = "database"
        log.error("%s", error)
        return Card(
            "The bot cannot reach its saved games just now. Your game is safe: try again soon.",
            accent=RED,
        )
    if isinstance(error, UNDELIVERED):
        reply.failure = "discord"
        code = error.code if isinstance(error, discord.HTTPException) else 0
        log.warning("Discord did not take an answer: %s", _BEYOND_REACH.get(code) or _cause(error))
        if code in _BEYOND_REACH:
            return None
        return Card("Discord could not show that. Your game is safe: `/2048` brings it back.")
    reply.failure = "internal"
    log.error("An interaction failed.", exc_info=error)
    return Card("Something went wrong on our side. Your game is safe: try again.", accent=RED)


def _cause(error: BaseException) -> str:
    # A network error can quote its address, which holds the interaction's token.
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


async def report(reply: Reply, error: BaseException) -> None:
    if card := _explain(reply, error):
        try:
            await reply.send(card, private=True)
        except UNDELIVERED as undelivered:
            log.warning("Discord did not take an error message: %s", _cause(undelivered))
