"""The board message, for every mode.

It has the same lines and rows from move to move, so nothing shifts under a thumb. New game and
questions are at the top, a whole picture away from the arrows and Undo: no second tap reaches them.
"""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.engine.board import CLASSIC_SIZE, SIZES
from bot.game.models import Actor, BoardStyle
from bot.game.modes import Mode, Restart
from bot.game.requests import Outcome
from bot.game.state import Control, GameState, Typed
from bot.game.text import hint_warning, hints_mark, ranking_mark
from bot.i18n.language import current_language
from bot.i18n.markup import plain
from bot.i18n.moves import hint_sentence, new_tile_sentence, slide_sentence
from bot.i18n.text import say, say_count, sized
from bot.render.text import describe
from cogs._board.buttons import (
    Hint,
    HintAnyway,
    KeepPlaying,
    NewGame,
    PickSize,
    ReplayGame,
    ReviewGame,
    StartOver,
    TypeMoves,
    Undo,
)
from cogs._board.modes import ModeBoard, SharedBoard
from cogs._board.pad import pad
from cogs._board.position import position
from cogs._kit.cards import GOLD, GREEN, GREY, RED, Card, Part
from cogs._kit.components import GAP, Component, button, menu, row, section


class Boards:
    """Makes board messages. An extension can replace a mode's `ModeBoard`, or add a button."""

    def __init__(self) -> None:
        self.modes: dict[Mode, ModeBoard] = {
            mode: SharedBoard() if mode.terms.shared else ModeBoard() for mode in Mode
        }
        self.buttons: list[Callable[[GameState], Component | None]] = []

    def card(
        self,
        actor: Actor,
        state: GameState,
        *,
        is_celebrating: bool = False,
        also: Sequence[Component] = (),
    ) -> Card:
        added = [made for make in self.buttons if (made := make(state))]
        mode = self.modes[state.slot.mode]
        return _BoardMessage(actor, state, mode, [*added, *also], is_celebrating).card()


def _played(typed: Typed) -> str:
    return say_count(
        "Played {played} of {count} move.",
        "Played {played} of {count} moves.",
        typed.count,
        played=typed.played,
    )


def _stopped(typed: Typed) -> str:
    # Translators: typed moves stop at the win. Keep this short.
    return say(
        "Stopped at move {move} of {all}.", move=typed.count - typed.dropped, all=typed.count
    )


def _blocked(typed: Typed) -> str:
    count = typed.blocked
    return say_count("{count} slid no tile.", "{count} slid no tile.", count) if count else ""


def _late(typed: Typed) -> str:
    if not (count := typed.dropped):
        return ""
    return say_count("{count} came after the end.", "{count} came after the end.", count)


class _BoardMessage:
    def __init__(
        self,
        actor: Actor,
        state: GameState,
        mode: ModeBoard,
        added: list[Component],
        is_celebrating: bool,
    ) -> None:
        self.actor = actor
        self.state = state
        self.mode = mode
        self.added = added
        self.slot = state.slot
        self.is_asking = state.outcome in (Outcome.ASKING, Outcome.ASKING_HINT)
        self.is_celebrating = is_celebrating and not self.is_asking
        self.is_spoken = state.preferences.style is BoardStyle.WORDS

    def card(self) -> Card:
        state = self.state
        alt = describe(state.board, state.score, state.points if state.rules.has_points else None)
        picture = position(
            state.board,
            state.preferences,
            alt,
            new_tile=state.new_tile,
            won=self.is_celebrating,
            over=state.has_ended,
        )
        can_move = Control.MOVE in state.allowed and not self.is_asking
        leading = self.mode.leading_buttons(state) if state.has_ended else []
        rows = self.rows()
        return Card(
            self.heading(),
            # Not below, where it would push Undo up under a thumb that is still on the arrows.
            self.sizes() if state.is_over else None,
            *(self.question() if self.is_asking else [self.mode.scoreline(state)]),
            row(*leading) if leading else None,
            self.last_move() if self.is_spoken else None,
            picture,
            self.status(),
            *pad(self.slot, state.hint, can_move, current_language() if self.is_spoken else None),
            # A gap, so that a thumb aimed at an arrow does not land on Undo or Hint.
            GAP if rows else None,
            *rows,
            accent=self.accent(),
            stamp=state.stamp,
            slot=self.slot,
        )

    def accent(self) -> int:
        if self.is_celebrating:
            return GREEN
        if self.state.has_ended:
            return GREY
        return RED if self.is_asking else GOLD

    def heading(self) -> Part:
        state = self.state
        title = self.mode.title(state, plain(self.actor.name))
        if state.board.size != CLASSIC_SIZE:
            title += f" · {sized(state.board.size)}"
        if self.slot.mode.terms.restart is Restart.NEVER:
            return title
        enabled = Control.RESTART in state.allowed and not self.is_asking
        return section(title, button(say(state.text.restart), NewGame(self.slot), enabled=enabled))

    def question(self) -> list[Part]:
        if self.state.outcome is Outcome.ASKING_HINT:
            question = f"**{say('No ranked hints are left.')}**\n-# {hint_warning()}"
            yes = button(say("Hint anyway"), HintAnyway(self.slot), ButtonStyle.danger)
        else:
            size = self.state.asked_size
            if size == self.state.board.size:
                question = say("**End this game and start over?**")
            else:
                question = say("**End this game and play {size}?**", size=sized(size))
            yes = button(say("Start over"), StartOver(self.slot, size), ButtonStyle.danger)
        no = button(say("Keep playing"), KeepPlaying(self.slot), ButtonStyle.primary)
        # Keep playing is the nearer to New game, so that a second tap on that does no harm.
        return [question, row(yes, no)]

    def last_move(self) -> str:
        """Always two lines."""
        board, last, cell = self.state.board, self.state.last, self.state.new_tile
        if last and cell is not None:
            return f"{slide_sentence(last.direction, last.made)}\n{new_tile_sentence(board, cell)}"
        return say(
            "Largest tile: {tile}.\nEmpty cells: {cells}.",
            tile=str(board.largest_tile),
            cells=len(board.empty_cells),
        )

    def status(self) -> str:
        """One line that fits a phone, and then small print. Only the end may take more."""
        state = self.state
        if state.has_ended:
            lines, marks = self.last_words(), self.marks()
        else:
            news, detail = self.news()
            # An empty line would be trimmed, and the first mark would then shift the arrows.
            lines, marks = [news], detail or self.marks() or "\N{ZERO WIDTH SPACE}"
        hints = hints_mark(state.hints) if state.is_coached else ""
        return "\n".join([*lines, *(f"-# {small}" for small in (marks, hints) if small)])

    def marks(self) -> str:
        state = self.state
        won = say("🏆 Won") if state.has_won else ""
        ranking = ranking_mark(state.is_barred, state.is_coached, state.undos, state.hints)
        return " · ".join(filter(None, [won, ranking]))

    def news(self) -> tuple[str, str]:
        """What matters most just now, and any detail, which takes the place of the marks."""
        state, typed = self.state, self.state.typed
        if self.is_asking:
            return say("Score {score} · Moves {moves}", score=state.score, moves=state.moves), ""
        if state.outcome is Outcome.OUTDATED:
            return say("**Old board updated.** Play on."), ""
        if typed and typed.dropped and state.has_won:
            return say("🏆 **You win!** Keep going."), _stopped(typed)
        if self.is_celebrating:
            detail = _played(typed) if typed and typed.blocked else ""
            return say("🏆 **You win!** Keep going."), detail
        if typed and typed.played < typed.count:
            return _played(typed), _blocked(typed)
        if state.hint:
            return f"💡 **{hint_sentence(state.hint)}**", ""
        if state.outcome is Outcome.UNDONE:
            return say("Move taken back."), ""
        return self.mode.aside(state), ""

    def last_words(self) -> list[str]:
        state, typed = self.state, self.state.typed
        lines = [say("Old board updated.")] if state.outcome is Outcome.OUTDATED else []
        if self.is_celebrating:
            lines.append(say("🏆 **You win!**"))
        if typed and typed.played < typed.count:
            lines.append(" ".join(filter(None, [_played(typed), _blocked(typed), _late(typed)])))
        return [*lines, f"**{state.text.heading(state)}** {self.mode.ending(state)}"]

    def rows(self) -> list[Component]:
        if self.is_asking:
            sizes = self.sizes() if self.state.outcome is Outcome.ASKING else None
            return [sizes] if sizes else []
        return [row(*buttons) for buttons in (self.tools(), self.added) if buttons]

    def sizes(self) -> Component | None:
        """It is shown where a new game is in mind."""
        if Control.RESIZE not in self.state.allowed:
            return None
        labels = {str(size): say("New game on {size}", size=sized(size)) for size in SIZES}
        return menu(PickSize(self.slot), labels, "", say("Choose a size"))

    def tools(self) -> list[Component]:
        state, slot, allowed = self.state, self.slot, self.state.allowed
        tools = []
        if slot.mode.terms.undo:
            tools.append(button(say("Undo"), Undo(slot), enabled=Control.UNDO in allowed))
        if Control.HINT in allowed:
            tools.append(button(say("Hint"), Hint(slot)))
        if Control.TYPE in allowed:
            tools.append(button(say("Type moves"), TypeMoves(slot)))
        if state.has_ended:
            tools += self.mode.ending_buttons(state)
        if Control.REVIEW in allowed:
            tools.append(button(say("Review"), ReviewGame(state.id)))
        if Control.REPLAY in allowed:
            tools.append(button(say("Replay"), ReplayGame(state.id)))
        return tools
