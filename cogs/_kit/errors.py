"""What the player hears, and what the log gets, when an interaction goes wrong."""

import logging

import discord

from bot.common.errors import DatabaseFault, Refusal
from bot.game.errors import UnreadableGame, explain
from bot.game.models import GameSlot
from bot.game.modes import Restart
from bot.i18n.text import say
from cogs._kit.cards import RED, Card
from cogs._kit.components import button, row
from cogs._kit.custom_ids import ClickKind, CustomId
from cogs._kit.reply import (
    ALREADY_ANSWERED,
    UNDELIVERED,
    UNKNOWN_INTERACTION,
    Overloaded,
    Reply,
    TooLate,
)

log = logging.getLogger(__name__)

# Discord accepts nothing more for these, and counts further tries against the bot.
_BEYOND_REACH = {
    UNKNOWN_INTERACTION: "it came too late",
    ALREADY_ANSWERED: "it was already answered: is another copy of the bot running?",
    10015: "its first response never arrived",
    50027: "it took more than 15 minutes",
}


class ReplaceUnreadable(CustomId, verb="replace", kind=ClickKind.MOVE):
    slot: GameSlot


_FAULTS = {UnreadableGame: "unreadable_game", DatabaseFault: "database", BaseException: "internal"}


def _card(reply: Reply, error: BaseException) -> Card | None:
    if isinstance(error, Refusal):
        return Card(explain(error))
    if isinstance(error, Overloaded):
        reply.failure = "overload"
        log.warning("Too many clicks are waiting, so new ones are dropped until there is room.")
        return None
    if isinstance(error, UNDELIVERED):
        reply.failure = "discord"
        code = error.code if isinstance(error, discord.HTTPException) else 0
        code = UNKNOWN_INTERACTION if isinstance(error, TooLate) else code
        log.warning("Discord did not take an answer: %s", _BEYOND_REACH.get(code) or _cause(error))
        if code in _BEYOND_REACH:
            return None
        return Card(
            say("Discord could not show that."),
            reply.way_back or say("Nothing is lost: try again."),
        )
    reply.failure = next(name for kind, name in _FAULTS.items() if isinstance(error, kind))
    replace = None
    if isinstance(error, UnreadableGame) and error.slot.mode.terms.restart is not Restart.NEVER:
        style = discord.ButtonStyle.primary
        replace = row(button(say("New game"), ReplaceUnreadable(error.slot), style))
    return Card(explain(error), replace, accent=RED)


def _cause(error: BaseException) -> str:
    # A network error can quote its address, which holds the interaction's token.
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


async def report(reply: Reply, error: BaseException) -> None:
    if (card := _card(reply, error)) and not reply.is_beyond_reach:
        try:
            await reply.send(card, private=True)
        except UNDELIVERED as undelivered:
            log.warning("Discord did not take an error message: %s", _cause(undelivered))
