"""A duel's challenge and its result."""

from discord import ButtonStyle

from bot.engine.board import Board
from bot.engine.challenge import CHALLENGE_MOVES
from bot.records import Duel, Duelist, DuelState, Preferences
from bot.render.text import describe
from bot.services.duels import Duels
from bot.services.view import View
from bot.words.speech import say
from cogs.ui import actions
from cogs.ui.cards import GOLD, GREEN, GREY, Card, Part
from cogs.ui.components import Component, button, row
from cogs.ui.faces import Face
from cogs.ui.position import position
from cogs.ui.reply import Reply
from cogs.ui.words import from_now, plain


def _name(side: Duelist) -> str:
    return plain(side.name) if side.player_id else "A former player"


def _title(duel: Duel) -> str:
    return f"### ⚔️ {_name(duel.challenger)} vs {_name(duel.opponent)}"


def duel_card(duel: Duel) -> Card:
    terms = f"Same tiles, {CHALLENGE_MOVES} moves each, played in private. The higher score wins."
    if duel.state is DuelState.DROPPED:
        return Card(_title(duel), "This challenge was not taken up.", accent=GREY)
    if duel.state is DuelState.OFFERED:
        return Card(
            _title(duel),
            f"{terms}\n**{_name(duel.opponent)}**, do you accept? "
            f"The offer ends {from_now(duel.deadline)}.",
            row(
                button("Accept", actions.AcceptDuel(duel.id), ButtonStyle.success),
                button("Decline", actions.DeclineDuel(duel.id)),
            ),
            accent=GOLD,
        )
    return Card(
        _title(duel),
        f"{terms}\nAccepted! Time ends {from_now(duel.deadline)}, and not finishing is a forfeit.\n"
        "-# Afterwards, Play shows the result.",
        row(button("Play", actions.PlayDuel(duel.id), ButtonStyle.primary)),
        accent=GREEN,
    )


def _verdict(duel: Duel) -> str:
    scores = [side.score for side in duel.sides if side.score is not None]
    if duel.winner is None:
        return "**It is a tie.**" if scores else "**Nobody finished in time.**"
    margin = f"{max(scores) - min(scores):,} points" if len(scores) == 2 else "forfeit"
    return f"🏆 **{_name(duel.winner)} wins** by {margin}."


def _result_card(duel: Duel, boards: list[Board | None]) -> Card:
    parts: list[Part] = []
    for number, (side, board) in enumerate(zip(duel.sides, boards, strict=True)):
        score = "did not finish" if side.score is None else f"{side.score:,}"
        parts.append(f"**{_name(side)}**: {score}")
        if board and side.score is not None:
            alt = describe(board, side.score)
            parts.append(position(board, Preferences(), alt, f"duel{number}"))
    rematch = button("Rematch", actions.Rematch(duel.id), ButtonStyle.primary)
    return Card(_title(duel), _verdict(duel), *parts, row(rematch), accent=GOLD)


async def show_result(reply: Reply, duels: Duels, duel: Duel, *, on_request: bool) -> None:
    """Post a settled duel's result, once. After that, show it privately to whoever asks."""
    # Read first, so that a database fault cannot leave the result marked as posted.
    card = _result_card(duel, await duels.final_boards(duel))
    async with duels.posting(duel, reply.visit.time) as is_first:
        if is_first or on_request:
            await reply.send(card, private=not is_first)


class DuelFace(Face):
    def __init__(self, duels: Duels | None = None) -> None:
        """With `duels`, the click that ends a duel posts its result."""
        self._duels = duels

    def title(self, view: View, name: str) -> str:
        return say("**{name}'s duel**", name=name)

    def ending(self, view: View) -> str:
        if isinstance(view.result, Duel) and view.result.is_open:
            return say("Your opponent's time ends {when}.", when=from_now(view.result.deadline))
        return say("The duel is decided.")

    def ending_buttons(self, view: View) -> list[Component]:
        return [button(say("Result"), actions.PlayDuel(view.seat.scope))]

    async def follow_up(self, reply: Reply, view: View) -> None:
        duel = view.result
        if self._duels and isinstance(duel, Duel) and not (duel.is_open or duel.posted):
            await show_result(reply, self._duels, duel, on_request=False)
