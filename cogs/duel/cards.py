"""A duel's card, its result, and its wording on a board."""

from collections.abc import Awaitable, Callable

from discord import ButtonStyle

from bot.features.duels.models import Duel, DuelState
from bot.features.duels.service import DuelService
from bot.features.duels.text import (
    duelist_name,
    outcome_of,
    terms_of,
    verdict,
    waiting_for,
    why_dropped,
)
from bot.game.models import Preferences
from bot.game.modes import Mode
from bot.game.state import GameState
from bot.game.text import tallied
from bot.i18n.markup import from_now
from bot.i18n.text import say
from bot.render.text import describe
from cogs._board.buttons import ReviewChallenge
from cogs._board.modes import ModeBoard
from cogs._board.position import position
from cogs._kit.cards import GOLD, GREEN, GREY, Card, Part
from cogs._kit.components import Component, button, row
from cogs._kit.reply import Reply
from cogs.duel.buttons import AcceptDuel, DeclineDuel, PlayDuel, Rematch, WithdrawDuel

_FOR_EVERYONE = Preferences()


def _title(duel: Duel) -> str:
    return say(
        "### ⚔️ {one} vs {other}",
        one=duelist_name(duel.challenger),
        other=duelist_name(duel.opponent),
    )


def _verdict(duel: Duel) -> str:
    return f"**{verdict(duel)}**"


def _offer(duel: Duel, ping: bool) -> list[Part]:
    # Discord shows a mention that pings nobody as a bare number to some readers.
    name = f"<@{duel.opponent.player_id}>" if ping else f"**{duelist_name(duel.opponent)}**"
    return [
        # Translators: {when} is such as "in 3 hours".
        say(
            "{name}, do you accept? The offer ends {when}.", name=name, when=from_now(duel.deadline)
        ),
        row(
            button(say("Accept"), AcceptDuel(duel.id), ButtonStyle.success),
            button(say("Decline"), DeclineDuel(duel.id)),
            # Translators: a button that takes back one's own challenge.
            button(say("Withdraw"), WithdrawDuel(duel.id)),
        ),
        # Last, where a second tap on Rematch lands.
        terms_of(duel),
    ]


def duel_card(duel: Duel, *, ping: bool = False) -> Card:
    """Where the duel stands. It gives no score before both are final."""
    match duel.state:
        case DuelState.OFFERED:
            return Card(_title(duel), *_offer(duel, ping), accent=GOLD)
        case DuelState.DROPPED:
            return Card(_title(duel), why_dropped(duel), accent=GREY)
        case DuelState.PLAYING:
            # Worded to stay true, since the bot cannot edit a card everywhere.
            # Translators: {when} is such as "in 3 hours". Play is the button below.
            begun = say(
                "**{name}** accepted. Deadline: {when}. Not finishing is a forfeit.\n"
                "-# Once the duel is decided, Play shows the result.",
                name=duelist_name(duel.opponent),
                when=from_now(duel.deadline),
            )
            play = button(say("Play"), PlayDuel(duel.id), ButtonStyle.primary)
            return Card(_title(duel), terms_of(duel), begun, row(play), accent=GREEN)
        case DuelState.SETTLED:
            lines = [_verdict(duel), *(outcome_of(duel, side) for side in duel.sides)]
            # Translators: a button that shows how a duel ended.
            result = button(say("Result"), PlayDuel(duel.id))
            return Card(_title(duel), "\n".join(lines), row(result), accent=GREY)


def waiting_card(duel: Duel, state: GameState) -> Card:
    """For the player who has finished first."""
    # Translators: {result} is such as "712 points".
    finished = say(
        "You finished with **{result}**. If they do not finish, you win.",
        result=tallied(state.rules, state.tally),
    )
    return Card(
        _title(duel), f"{waiting_for(duel, state.slot.player_id)}\n{finished}", accent=GREEN
    )


async def result_card(
    duels: DuelService, duel: Duel, preferences: Preferences = _FOR_EVERYONE
) -> Card:
    """A settled duel, with its final boards."""
    parts: list[Part] = []
    played = await duels.final_boards(duel)
    for number, (side, game) in enumerate(zip(duel.sides, played, strict=True)):
        parts.append(outcome_of(duel, side))
        if game and side.score is not None:
            alt = describe(game.board, game.score, game.points if duel.rules.has_points else None)
            parts.append(position(game.board, preferences, alt, f"duel{number}"))
    buttons = []
    # First, where a second tap on Result lands.
    if any(game and game.moves for game in played):
        buttons.append(button(say("Review"), ReviewChallenge(Mode.DUEL, duel.id)))
    if all(side.player_id for side in duel.sides):
        buttons.append(button(say("Rematch"), Rematch(duel.id), ButtonStyle.primary))
    return Card(
        _title(duel), _verdict(duel), *parts, row(*buttons) if buttons else None, accent=GOLD
    )


class DuelBoard(ModeBoard):
    def __init__(self, settled: Callable[[Reply, Duel], Awaitable[None]]) -> None:
        """`settled` is told of each click that finds the duel decided."""
        self._settled = settled

    def ending(self, state: GameState) -> str:
        if isinstance(state.result, Duel) and state.result.is_open:
            return waiting_for(state.result, state.slot.player_id)
        return say("The duel is decided.")

    def ending_buttons(self, state: GameState) -> list[Component]:
        return [button(say("Result"), PlayDuel(state.slot.scope))]

    async def follow_up(self, reply: Reply, state: GameState) -> None:
        duel = state.result
        if isinstance(duel, Duel) and not duel.is_open:
            await self._settled(reply, duel)
