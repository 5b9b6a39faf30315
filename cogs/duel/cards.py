"""A duel's card, its result, and its wording on a board."""

from collections.abc import Awaitable, Callable

from discord import ButtonStyle

from bot.engine.challenge import CHALLENGE_MOVES
from bot.features.duels.models import Dropped, Duel, Duelist, DuelState
from bot.features.duels.service import DuelService
from bot.features.duels.text import duelist_name, verdict
from bot.game.models import Preferences
from bot.game.modes import Mode
from bot.game.state import GameState
from bot.game.text import aim, tallied
from bot.i18n.text import say, say_count
from bot.render.text import describe
from cogs._board.buttons import ReviewChallenge
from cogs._board.modes import ModeBoard
from cogs._board.position import position
from cogs._kit.cards import GOLD, GREEN, GREY, Card, Part
from cogs._kit.components import Component, button, row
from cogs._kit.reply import Reply
from cogs._kit.text import from_now, plain
from cogs.duel.buttons import AcceptDuel, DeclineDuel, PlayDuel, Rematch, WithdrawDuel

_FOR_EVERYONE = Preferences()


def _name(side: Duelist) -> str:
    return duelist_name(side, plain)


def _title(duel: Duel) -> str:
    return say("### ⚔️ {one} vs {other}", one=_name(duel.challenger), other=_name(duel.opponent))


def _terms(duel: Duel) -> str:
    terms = say_count(
        "Same tiles, {count} move each, played in private.",
        "Same tiles, {count} moves each, played in private.",
        CHALLENGE_MOVES,
    )
    return f"{terms}\n{aim(duel.rules)}"


def _why_dropped(duel: Duel) -> str:
    match duel.dropped:
        case Dropped.DECLINED:
            return say("**{name}** declined the challenge.", name=_name(duel.opponent))
        case Dropped.WITHDRAWN:
            return say("**{name}** withdrew the challenge.", name=_name(duel.challenger))
        case Dropped.LAPSED:
            return say("**{name}** did not answer in time.", name=_name(duel.opponent))
        case None if all(side.player_id for side in duel.sides):
            return say("This challenge was not taken up.")
        case None:
            return say("This challenge is off, and one of its players has erased their data.")


def _verdict(duel: Duel) -> str:
    return f"**{verdict(duel, plain)}**"


def _outcome(duel: Duel, side: Duelist) -> str:
    if side.score is not None:
        return f"**{_name(side)}**: {tallied(duel.rules, side.score)}"
    if side.player_id is None:
        return say("**A former player** erased their data, and has no score.")
    return say("**{name}** did not finish.", name=_name(side))


def _offer(duel: Duel, ping: bool) -> list[Part]:
    # Discord shows a mention that pings nobody as a bare number to some readers.
    name = f"<@{duel.opponent.player_id}>" if ping else f"**{_name(duel.opponent)}**"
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
        _terms(duel),
    ]


def duel_card(duel: Duel, *, ping: bool = False) -> Card:
    """Where the duel stands. It gives no score before both are final."""
    match duel.state:
        case DuelState.OFFERED:
            return Card(_title(duel), *_offer(duel, ping), accent=GOLD)
        case DuelState.DROPPED:
            return Card(_title(duel), _why_dropped(duel), accent=GREY)
        case DuelState.PLAYING:
            # Worded to stay true, since the bot cannot edit a card everywhere.
            # Translators: {when} is such as "in 3 hours". Play is the button below.
            begun = say(
                "**{name}** accepted. Deadline: {when}. Not finishing is a forfeit.\n"
                "-# Once the duel is decided, Play shows the result.",
                name=_name(duel.opponent),
                when=from_now(duel.deadline),
            )
            play = button(say("Play"), PlayDuel(duel.id), ButtonStyle.primary)
            return Card(_title(duel), _terms(duel), begun, row(play), accent=GREEN)
        case DuelState.SETTLED:
            lines = [_verdict(duel), *(_outcome(duel, side) for side in duel.sides)]
            # Translators: a button that shows how a duel ended.
            result = button(say("Result"), PlayDuel(duel.id))
            return Card(_title(duel), "\n".join(lines), row(result), accent=GREY)


def _waiting(duel: Duel, player_id: int) -> str:
    rival = duel.rival_of(player_id)
    # Translators: {when} is such as "in 3 hours".
    return say(
        "Waiting for **{name}**, whose time ends {when}.",
        name=_name(rival),
        when=from_now(duel.deadline),
    )


def waiting_card(duel: Duel, state: GameState) -> Card:
    """For the player who has finished first."""
    # Translators: {result} is such as "712 points".
    finished = say(
        "You finished with **{result}**. If they do not finish, you win.",
        result=tallied(state.rules, state.tally),
    )
    return Card(_title(duel), f"{_waiting(duel, state.slot.player_id)}\n{finished}", accent=GREEN)


async def result_card(
    duels: DuelService, duel: Duel, preferences: Preferences = _FOR_EVERYONE
) -> Card:
    """A settled duel, with its final boards."""
    parts: list[Part] = []
    played = await duels.final_boards(duel)
    for number, (side, game) in enumerate(zip(duel.sides, played, strict=True)):
        parts.append(_outcome(duel, side))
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
            return _waiting(state.result, state.slot.player_id)
        return say("The duel is decided.")

    def ending_buttons(self, state: GameState) -> list[Component]:
        return [button(say("Result"), PlayDuel(state.slot.scope))]

    async def follow_up(self, reply: Reply, state: GameState) -> None:
        duel = state.result
        if isinstance(duel, Duel) and not duel.is_open:
            await self._settled(reply, duel)
