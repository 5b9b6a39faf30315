"""The board message, for every mode.

It has the same lines and rows from move to move, so nothing shifts under a thumb. New game and
questions are at the top, a whole picture away from the arrows and Undo: no second tap reaches them.
"""

from collections.abc import Callable

from discord import ButtonStyle

from bot.engine.board import CLASSIC_SIZE, SIZES
from bot.game.models import BoardStyle, Visit
from bot.game.modes import Mode, Restart
from bot.game.requests import Outcome
from bot.game.state import Offer, Typed, View
from bot.game.text import hint_warning, hints_mark, ranking_mark
from bot.i18n.language import spoken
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
from cogs._board.modes import Face, SharedFace
from cogs._board.pad import pad
from cogs._board.position import position
from cogs._kit.cards import GOLD, GREEN, GREY, RED, Card, Part
from cogs._kit.components import GAP, Component, button, menu, row, section
from cogs._kit.text import plain
from cogs.daily.cards import DailyFace
from cogs.duel.cards import DuelFace


class Boards:
    """Makes board messages. An extension can give a mode its face, or add a button to boards."""

    def __init__(self) -> None:
        self.faces: dict[Mode, Face] = {Mode.DAILY: DailyFace(), Mode.DUEL: DuelFace()}
        self.buttons: list[Callable[[View], Component | None]] = []

    def face(self, mode: Mode) -> Face:
        return self.faces.get(mode) or (SharedFace() if mode.terms.shared else Face())

    def card(self, visit: Visit, view: View, *, is_celebrating: bool = False) -> Card:
        added = [made for make in self.buttons if (made := make(view))]
        face = self.face(view.seat.mode)
        return _BoardMessage(visit, view, face, added, is_celebrating).card()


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
        self, visit: Visit, view: View, face: Face, added: list[Component], is_celebrating: bool
    ) -> None:
        self.visit = visit
        self.view = view
        self.face = face
        self.added = added
        self.seat = view.seat
        self.is_asking = view.outcome in (Outcome.ASKING, Outcome.ASKING_HINT)
        self.is_celebrating = is_celebrating and not self.is_asking
        self.is_spoken = view.preferences.style is BoardStyle.WORDS

    def card(self) -> Card:
        view = self.view
        alt = describe(view.board, view.score, view.points if view.rules.has_points else None)
        picture = position(
            view.board,
            view.preferences,
            alt,
            new_tile=view.new_tile,
            won=self.is_celebrating,
            over=view.has_ended,
        )
        can_move = Offer.MOVE in view.allowed and not self.is_asking
        leading = self.face.leading_buttons(view) if view.has_ended else []
        rows = self.rows()
        return Card(
            self.heading(),
            # Not below, where it would push Undo up under a thumb that is still on the arrows.
            self.sizes() if view.is_over else None,
            *(self.question() if self.is_asking else [self.face.scoreline(view)]),
            row(*leading) if leading else None,
            self.last_move() if self.is_spoken else None,
            picture,
            self.status(),
            *pad(self.seat, view.hint, can_move, spoken() if self.is_spoken else None),
            # A gap, so that a thumb aimed at an arrow does not land on Undo or Hint.
            GAP if rows else None,
            *rows,
            accent=self.accent(),
            stamp=view.stamp,
        )

    def accent(self) -> int:
        if self.is_celebrating:
            return GREEN
        if self.view.has_ended:
            return GREY
        return RED if self.is_asking else GOLD

    def heading(self) -> Part:
        view = self.view
        title = self.face.title(view, plain(self.visit.name))
        if view.board.size != CLASSIC_SIZE:
            title += f" · {sized(view.board.size)}"
        if self.seat.mode.terms.restart is Restart.NEVER:
            return title
        enabled = Offer.RESTART in view.allowed and not self.is_asking
        return section(title, button(say("New game"), NewGame(self.seat), enabled=enabled))

    def question(self) -> list[Part]:
        if self.view.outcome is Outcome.ASKING_HINT:
            question = f"**{say('No ranked hints are left.')}**\n-# {hint_warning()}"
            yes = button(say("Hint anyway"), HintAnyway(self.seat), ButtonStyle.danger)
        else:
            size = self.view.asked_size
            if size == self.view.board.size:
                question = say("**End this game and start over?**")
            else:
                question = say("**End this game and play {size}?**", size=sized(size))
            yes = button(say("Start over"), StartOver(self.seat, size), ButtonStyle.danger)
        no = button(say("Keep playing"), KeepPlaying(self.seat), ButtonStyle.primary)
        # Keep playing is the nearer to New game, so that a second tap on that does no harm.
        return [question, row(yes, no)]

    def last_move(self) -> str:
        """Always two lines."""
        board, last, cell = self.view.board, self.view.last, self.view.new_tile
        if last and cell is not None:
            return f"{slide_sentence(last.direction, last.made)}\n{new_tile_sentence(board, cell)}"
        return say(
            "Largest tile: {tile}.\nEmpty cells: {cells}.",
            tile=str(board.largest_tile),
            cells=len(board.empty_cells),
        )

    def status(self) -> str:
        """One line that fits a phone, and then small print. Only the end may take more."""
        view = self.view
        if view.has_ended:
            lines, marks = self.last_words(), self.marks()
        else:
            news, detail = self.news()
            # An empty line would be trimmed, and the first mark would then shift the arrows.
            lines, marks = [news], detail or self.marks() or "\N{ZERO WIDTH SPACE}"
        hints = hints_mark(view.hints) if view.is_coached else ""
        return "\n".join([*lines, *(f"-# {small}" for small in (marks, hints) if small)])

    def marks(self) -> str:
        view = self.view
        won = say("🏆 Won") if view.has_won else ""
        ranking = ranking_mark(view.is_barred, view.is_coached, view.undos, view.hints)
        return " · ".join(filter(None, [won, ranking]))

    def news(self) -> tuple[str, str]:
        """What matters most just now, and any detail, which takes the place of the marks."""
        view, typed = self.view, self.view.typed
        if self.is_asking:
            return say("Score {score} · Moves {moves}", score=view.score, moves=view.moves), ""
        if view.outcome is Outcome.OUTDATED:
            return say("**Old board updated.** Play on."), ""
        if typed and typed.dropped and view.has_won:
            return say("🏆 **You win!** Keep going."), _stopped(typed)
        if self.is_celebrating:
            detail = _played(typed) if typed and typed.blocked else ""
            return say("🏆 **You win!** Keep going."), detail
        if typed and typed.played < typed.count:
            return _played(typed), _blocked(typed)
        if view.hint:
            return f"💡 **{hint_sentence(view.hint)}**", ""
        if view.outcome is Outcome.UNDONE:
            return say("Move taken back."), ""
        return self.face.aside(view), ""

    def last_words(self) -> list[str]:
        view, typed = self.view, self.view.typed
        lines = [say("Old board updated.")] if view.outcome is Outcome.OUTDATED else []
        if self.is_celebrating:
            lines.append(say("🏆 **You win!**"))
        if typed and typed.played < typed.count:
            lines.append(" ".join(filter(None, [_played(typed), _blocked(typed), _late(typed)])))
        return [*lines, f"{self.how_it_ended()} {self.face.ending(view)}"]

    def how_it_ended(self) -> str:
        if self.view.board.is_stuck:
            return say("**Game over.**")
        return say("**Finished!**") if self.view.is_over else say("**Time is up.**")

    def rows(self) -> list[Component]:
        if self.is_asking:
            sizes = self.sizes() if self.view.outcome is Outcome.ASKING else None
            return [sizes] if sizes else []
        return [row(*buttons) for buttons in (self.tools(), self.added) if buttons]

    def sizes(self) -> Component | None:
        """It is shown where a new game is in mind."""
        if Offer.RESIZE not in self.view.allowed:
            return None
        labels = {str(size): say("New game on {size}", size=sized(size)) for size in SIZES}
        return menu(PickSize(self.seat), labels, "", say("Choose a size"))

    def tools(self) -> list[Component]:
        view, seat, allowed = self.view, self.seat, self.view.allowed
        tools = []
        if seat.mode.terms.undo:
            tools.append(button(say("Undo"), Undo(seat), enabled=Offer.UNDO in allowed))
        if Offer.HINT in allowed:
            tools.append(button(say("Hint"), Hint(seat)))
        if Offer.TYPE in allowed:
            tools.append(button(say("Type moves"), TypeMoves(seat)))
        if view.has_ended:
            tools += self.face.ending_buttons(view)
        if Offer.REVIEW in allowed:
            tools.append(button(say("Review"), ReviewGame(view.id)))
        if Offer.REPLAY in allowed:
            tools.append(button(say("Replay"), ReplayGame(view.id)))
        return tools
