"""The board message, for every mode.

It has the same lines and rows from move to move, so nothing shifts under a thumb. New game and its
question are at the top, a whole picture away from the arrows and Undo: no second tap reaches those.
"""

from collections.abc import Callable

from discord import ButtonStyle

from bot.engine.board import CLASSIC_SIZE, SIZES
from bot.modes import Mode, Restart
from bot.records import BoardStyle, Visit
from bot.render.text import describe
from bot.services.gestures import Outcome
from bot.services.play import Turn
from bot.services.view import Offer, Typed, View
from bot.words.language import spoken
from bot.words.moves import hint_sentence, new_tile_sentence, slide_sentence
from bot.words.progress import ranking_mark
from bot.words.speech import say, say_count, sized
from cogs.ui import actions
from cogs.ui.cards import GOLD, GREEN, GREY, RED, Card, Part
from cogs.ui.components import GAP, Component, button, menu, row, section
from cogs.ui.daily import DailyFace
from cogs.ui.daily import daily_standing as daily_standing
from cogs.ui.duel import DuelFace
from cogs.ui.faces import LONGEST_MOVER as LONGEST_MOVER
from cogs.ui.faces import Face, SharedFace
from cogs.ui.pad import ARROWS as ARROWS
from cogs.ui.pad import pad
from cogs.ui.position import position
from cogs.ui.words import plain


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


class _BoardMessage:
    def __init__(
        self, visit: Visit, view: View, face: Face, added: list[Component], is_celebrating: bool
    ) -> None:
        self.visit = visit
        self.view = view
        self.face = face
        self.added = added
        self.seat = view.seat
        self.is_asking = view.outcome is Outcome.ASKING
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
        return section(title, button(say("New game"), actions.NewGame(self.seat), enabled=enabled))

    def question(self) -> list[Part]:
        size = self.view.asked_size
        if size == self.view.board.size:
            question = say("**End this game and start over?**")
        else:
            question = say("**End this game and play {size}?**", size=sized(size))
        # Keep playing is the nearer to New game, so that a second tap on that does no harm.
        answers = row(
            button(say("Start over"), actions.StartOver(self.seat, size), ButtonStyle.danger),
            button(say("Keep playing"), actions.KeepPlaying(self.seat), ButtonStyle.primary),
        )
        return [question, answers]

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
        """One line that fits a phone, and one of marks. Typed moves and the end may take more."""
        view = self.view
        if self.is_asking:
            lines = [say("Score {score} · Moves {moves}", score=view.score, moves=view.moves)]
        else:
            lines = self.notices() or [self.aside()]
        marks = [say("🏆 Won")] if view.has_won else []
        if mark := ranking_mark(view.is_barred, view.is_unassisted):
            marks.append(mark)
        # An empty line would be trimmed, and the first mark would then shift the arrows.
        if marks or not (view.has_ended or view.move_limit):
            lines.append(f"-# {' · '.join(marks) or chr(0x200B)}")
        return "\n".join(lines)

    def notices(self) -> list[str]:
        view = self.view
        notices = []
        if view.outcome is Outcome.OUTDATED:
            is_going = not view.has_ended
            notices.append(
                say("**Old board updated.** Play on.") if is_going else say("Old board updated.")
            )
        if self.is_celebrating:
            notices.append(
                say("🏆 **You win!**") if view.has_ended else say("🏆 **You win!** Keep going.")
            )
        if view.typed and (view.typed.blocked or view.typed.dropped):
            notices.append(self.typed(view.typed))
        if view.has_ended:
            notices.append(f"{self.how_it_ended()} {self.face.ending(view)}")
        return notices

    def aside(self) -> str:
        if self.view.hint:
            return f"💡 **{hint_sentence(self.view.hint)}**"
        if self.view.outcome is Outcome.UNDONE:
            return say("Move taken back.")
        return self.face.aside(self.view)

    def typed(self, typed: Typed) -> str:
        count = typed.played + typed.blocked + typed.dropped
        sentences = [
            say_count(
                "Played {played} of {count} move.",
                "Played {played} of {count} moves.",
                count,
                played=typed.played,
            )
        ]
        if blocked := typed.blocked:
            sentences.append(say_count("{count} slid no tile.", "{count} slid no tile.", blocked))
        if (dropped := typed.dropped) and self.view.is_over:
            sentences.append(
                say_count("{count} came after the end.", "{count} came after the end.", dropped)
            )
        elif dropped:
            sentences.append(
                say_count("{count} came after the win.", "{count} came after the win.", dropped)
            )
        return " ".join(sentences)

    def how_it_ended(self) -> str:
        if self.view.board.is_stuck:
            return say("**Game over.**")
        return say("**Finished!**") if self.view.is_over else say("**Time is up.**")

    def rows(self) -> list[Component]:
        rows = []
        if not self.is_asking:
            rows = [row(*buttons) for buttons in (self.tools(), self.added) if buttons]
        if self.view.outcome in (Outcome.ASKING, Outcome.REDEALT) and (sizes := self.sizes()):
            rows.append(sizes)
        return rows

    def sizes(self) -> Component | None:
        """It is shown where a new game is in mind."""
        if Offer.RESIZE not in self.view.allowed:
            return None
        labels = {str(size): say("New game on {size}", size=sized(size)) for size in SIZES}
        return menu(actions.PickSize(self.seat), labels, "", say("Choose a size"))

    def tools(self) -> list[Component]:
        view, seat, allowed = self.view, self.seat, self.view.allowed
        tools = []
        if seat.mode.terms.undo:
            tools.append(button(say("Undo"), actions.Undo(seat), enabled=Offer.UNDO in allowed))
        if Offer.HINT in allowed:
            tools.append(button(say("Hint"), actions.Hint(seat)))
        if Offer.TYPE in allowed:
            tools.append(button(say("Type moves"), actions.TypeMoves(seat)))
        if view.has_ended:
            tools += self.face.ending_buttons(view)
        if Offer.REVIEW in allowed:
            tools.append(button(say("Review"), actions.ReviewGame(view.id)))
        if Offer.REPLAY in allowed:
            tools.append(button(say("Replay"), actions.ReplayGame(view.id)))
        return tools


def board_card(visit: Visit, turn: Turn) -> Card:
    """The released way to make a board's message."""
    view = turn.view(visit.time)
    return Boards().card(visit, view, is_celebrating=bool(view.last and view.last.just_won))
