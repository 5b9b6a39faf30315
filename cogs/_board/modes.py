"""A mode's own wording and buttons on a board. What the mode allows is in `bot.game.modes`."""

from bot.game.hooks import Placing
from bot.game.models import Mover
from bot.game.state import GameState
from bot.game.text import aim, goal
from bot.i18n.markup import from_now, plain
from bot.i18n.text import say
from cogs._kit.components import Component
from cogs._kit.reply import Reply

# A longer name would wrap on a phone, and shift the arrows.
LONGEST_MOVER = 16


def _points(state: GameState) -> str:
    if state.last:
        points = say("Points {points} (+{earned})", points=state.points, earned=state.last.earned)
    else:
        points = say("Points {points}", points=state.points)
    detail = say(
        "Moves {moves} of {limit} · Score {score}",
        moves=state.moves,
        limit=state.move_limit,
        score=state.score,
    )
    # The aim is here, where no news takes its place, so that the arrows stay put.
    return f"{aim(state.rules)}\n### {points}\n{detail}"


class ModeBoard:
    """This one serves an ordinary game. Until the game ends, each line has to fit a phone."""

    def title(self, state: GameState, name: str) -> str:
        return f"**{say(state.text.title, name=name)}**"

    def scoreline(self, state: GameState) -> str:
        if state.rules.has_points:
            return _points(state)
        if state.last and state.last.gained:
            score = say("Score {score} (+{gained})", score=state.score, gained=state.last.gained)
        else:
            score = say("Score {score}", score=state.score)
        if state.move_limit:
            detail = say("Moves {moves} of {limit}", moves=state.moves, limit=state.move_limit)
        else:
            detail = say("Best {best} · Moves {moves}", best=state.best, moves=state.moves)
        return f"### {score}\n{detail}"

    def aside(self, state: GameState) -> str:
        """The line under the board, when there is no news."""
        if state.text.caution:
            return say(state.text.caution)
        if state.closes_at is not None:
            # Translators: {when} is such as "in 3 hours".
            return say("Closes {when}.", when=from_now(state.closes_at))
        return goal(state.board)

    def ending(self, state: GameState) -> str:
        """What the game came to. It follows the words for how it ended."""
        lines = state.text.result(state)
        if isinstance(state.result, Placing):
            lines.append(say("You are #{place} in this server.", place=state.result.place))
        return "\n".join(lines)

    def ending_buttons(self, state: GameState) -> list[Component]:
        return []

    def leading_buttons(self, state: GameState) -> list[Component]:
        """Like `ending_buttons`, but above the board, away from any second tap."""
        return []

    async def follow_up(self, reply: Reply, state: GameState) -> None:
        """Called after a click on a game that has ended, once the board has been shown."""


def _last_move(mover: Mover) -> str:
    name = mover.name if len(mover.name) <= LONGEST_MOVER else f"{mover.name[:LONGEST_MOVER]}…"
    return say("Last move: {name}", name=plain(name))


class SharedBoard(ModeBoard):
    def aside(self, state: GameState) -> str:
        return _last_move(state.mover) if state.mover else say("Anyone can move.")

    def ending(self, state: GameState) -> str:
        best = super().ending(state)
        return f"{best}\n{_last_move(state.mover)}" if state.mover else best
