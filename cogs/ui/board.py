"""The board message, for every mode.

It has the same lines and rows from move to move, so nothing shifts under a thumb. New game is at
the top, a whole picture away from the arrows and Undo.
"""

from functools import lru_cache

from discord import ButtonStyle

from bot.engine.board import CLASSIC_SIZE, Direction
from bot.engine.game import WINNING_TILE
from bot.records import Duel, DuelState, Mode, Mover, Seat, Visit
from bot.render.text import describe
from bot.services.daily import DailyResult
from bot.services.play import Outcome, Turn
from cogs.ui import actions
from cogs.ui.cards import GOLD, GREEN, GREY, RED, Card, Part
from cogs.ui.components import GAP, Component, button, emoji_button, row, section
from cogs.ui.position import position
from cogs.ui.words import counted, date_of, from_now, plain, sized

ARROWS = {
    Direction.LEFT: "⬅️",
    Direction.UP: "⬆️",
    Direction.DOWN: "⬇️",
    Direction.RIGHT: "➡️",
}
# A longer name would wrap on a phone, and shift the arrows.
LONGEST_MOVER = 16


@lru_cache(maxsize=1024)
def _arrows(seat: Seat, hint: Direction | None, enabled: bool) -> Component:
    buttons = []
    for direction, arrow in ARROWS.items():
        style = ButtonStyle.success if direction is hint else ButtonStyle.primary
        buttons.append(emoji_button(arrow, actions.Arrow(seat, direction), style, enabled=enabled))
    return row(*buttons)


def _last_move(mover: Mover) -> str:
    name = mover.name if len(mover.name) <= LONGEST_MOVER else f"{mover.name[:LONGEST_MOVER]}…"
    return f"Last move: {plain(name)}"


class _BoardMessage:
    def __init__(self, visit: Visit, turn: Turn) -> None:
        self.visit = visit
        self.turn = turn
        self.saved = turn.saved
        self.game = turn.saved.game
        self.seat = turn.saved.seat
        self.is_asking = turn.outcome is Outcome.ASKING
        self.has_won = turn.outcome is Outcome.MOVED and self.game.just_won
        self.is_over = self.game.is_over
        self.has_ended = self.is_over or self.saved.is_closed(visit.time)

    def card(self) -> Card:
        game = self.game
        alt = describe(game.board, game.score)
        tools = self.tools()
        return Card(
            self.heading(),
            self.scoreline(),
            position(game.board, self.turn.preferences, alt, new_tile=game.new_tile),
            self.status(),
            self.arrows(),
            # A gap, so that a thumb aimed at an arrow does not land on Undo or Hint.
            GAP if tools else None,
            row(*tools) if tools else None,
            accent=self.accent(),
        )

    def accent(self) -> int:
        if self.has_won:
            return GREEN
        if self.has_ended:
            return GREY
        return RED if self.is_asking else GOLD

    def heading(self) -> Part:
        name = plain(self.visit.name)
        size = self.game.board.size
        match self.seat.mode:
            case Mode.DAILY:
                return f"**{name}'s daily** · {date_of(self.seat.scope)}"
            case Mode.DUEL:
                return f"**{name}'s duel**"
            case Mode.COOP:
                title, enabled = "**This channel's game**", self.is_over
            case Mode.SOLO:
                title, enabled = f"**{name}'s game**", not self.is_asking
        if size != CLASSIC_SIZE:
            title += f" · {sized(size)}"
        new_game = button("New game", actions.NewGame(self.seat), enabled=enabled)
        return section(title, new_game)

    def scoreline(self) -> str:
        game = self.game
        gained = (
            f" (+{game.gained:,})" if game.gained and self.turn.outcome is Outcome.MOVED else ""
        )
        if game.move_limit:
            detail = f"Moves {game.moves} of {game.move_limit}"
        else:
            detail = f"Best {self.saved.best:,} · Moves {game.moves:,}"
        return f"### Score {game.score:,}{gained}\n{detail}"

    def status(self) -> str:
        """One line, short enough for a phone, until the game ends."""
        if self.is_asking:
            size = self.turn.asked_size
            if size == self.game.board.size:
                return "**End this game and start over?**"
            return f"**End this game and start a {sized(size)}?**"
        notices = []
        if self.turn.outcome is Outcome.OUTDATED:
            notices.append("**Old board updated.** Play on.")
        if self.has_won:
            notices.append("🏆 **You win!**" if self.is_over else "🏆 **You win!** Keep going.")
        if self.has_ended:
            notices.append(self.ending())
        elif self.saved.hint and not notices:
            notices.append(f"💡 **Hint: {self.saved.hint.word}**")
        return " ".join(notices) or self.aside()

    def aside(self) -> str:
        saved = self.saved
        if saved.closes_at is not None:
            return f"One attempt. Closes {from_now(saved.closes_at)}."
        if self.seat.mode is Mode.COOP:
            return _last_move(saved.mover) if saved.mover else "Anyone can move."
        if self.turn.outcome is Outcome.UNDONE:
            return "Move taken back."
        # The smallest board cannot hold enough tiles to make 2048.
        if self.game.board.size < CLASSIC_SIZE or self.game.board.largest_tile >= WINNING_TILE:
            return f"Next tile to make: {self.game.board.largest_tile * 2}"
        return f"Join equal tiles to reach {WINNING_TILE}."

    def ending(self) -> str:
        result = self.turn.result
        if self.game.board.is_stuck:
            ending = "**Game over.**"
        else:
            ending = "**Finished!**" if self.is_over else "**Time is up.**"
        if isinstance(result, DailyResult):
            return f"{ending} {daily_standing(result)}"
        if isinstance(result, Duel):
            if result.state is DuelState.SETTLED:
                return f"{ending} The duel is decided."
            return f"{ending} Your opponent's time ends {from_now(result.deadline)}."
        if self.saved.mover:
            return f"{ending} {_last_move(self.saved.mover)}"
        return f"{ending} No move is left."

    def arrows(self) -> Component:
        return _arrows(self.seat, self.saved.hint, not (self.has_ended or self.is_asking))

    def tools(self) -> list[Component]:
        seat = self.seat
        if self.is_asking:
            # Keep playing is where Undo was, so that a second slip does no harm either.
            return [
                button("Keep playing", actions.KeepPlaying(seat), ButtonStyle.primary),
                button(
                    "Start over", actions.StartOver(seat, self.turn.asked_size), ButtonStyle.danger
                ),
            ]
        if seat.mode is Mode.COOP:
            return []
        tools = []
        if seat.mode is Mode.SOLO:
            tools.append(button("Undo", actions.Undo(seat), enabled=self.game.can_undo))
        if not self.has_ended:
            if seat.mode is Mode.SOLO and self.game.board.size == CLASSIC_SIZE:
                tools.append(button("Hint", actions.Hint(seat)))
            return [*tools, button("Type moves", actions.TypeMoves(seat))]
        if seat.mode is Mode.DAILY:
            tools.append(button("Share", actions.ShareDaily(seat.scope), ButtonStyle.success))
        elif seat.mode is Mode.DUEL:
            tools.append(button("Result", actions.PlayDuel(seat.scope)))
        if not self.saved.is_open_challenge(self.visit.time):
            tools.append(button("Review", actions.ReviewGame(self.saved.id)))
            tools.append(button("Replay", actions.ReplayGame(self.saved.id)))
        return tools


def daily_standing(result: DailyResult) -> str:
    streak = f"🔥 Streak: {counted(result.streak, 'day')}"
    return f"Place {result.place:,} in this server\n{streak}" if result.place else streak


def board_card(visit: Visit, turn: Turn) -> Card:
    return _BoardMessage(visit, turn).card()
