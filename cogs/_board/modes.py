"""A mode's own wording and buttons on a board. What the mode allows is in `bot.modes`."""

from bot.game.hooks import Placing
from bot.game.models import Mover
from bot.game.state import View
from bot.game.text import aim, best_sentence, goal
from bot.i18n.text import say
from cogs._kit.components import Component
from cogs._kit.reply import Reply
from cogs._kit.text import from_now, plain

# A longer name would wrap on a phone, and shift the arrows.
LONGEST_MOVER = 16


class Face:
    """This one serves an ordinary game. Until the game ends, each line has to fit a phone."""

    def title(self, view: View, name: str) -> str:
        return say("**{name}'s game**", name=name)

    def scoreline(self, view: View) -> str:
        if view.last and view.last.gained:
            score = say("Score {score} (+{gained})", score=view.score, gained=view.last.gained)
        else:
            score = say("Score {score}", score=view.score)
        if view.move_limit:
            detail = say("Moves {moves} of {limit}", moves=view.moves, limit=view.move_limit)
        else:
            detail = say("Best {best} · Moves {moves}", best=view.best, moves=view.moves)
        return f"### {score}\n{detail}"

    def aside(self, view: View) -> str:
        """The line under the board, when there is no news."""
        if view.closes_at is not None:
            # Translators: {when} is such as "in 3 hours".
            return say("Closes {when}.", when=from_now(view.closes_at))
        return goal(view.board)

    def ending(self, view: View) -> str:
        """What the game came to. It follows the words for how it ended."""
        best = best_sentence(view.best, view.is_best)
        if not isinstance(view.result, Placing):
            return best
        place = say("You are #{place} in this server.", place=view.result.place)
        return f"{best}\n{place}"

    def ending_buttons(self, view: View) -> list[Component]:
        return []

    def leading_buttons(self, view: View) -> list[Component]:
        """Like `ending_buttons`, but above the board, away from any second tap."""
        return []

    async def follow_up(self, reply: Reply, view: View) -> None:
        """Called after a click on a game that has ended, once the board has been shown."""


def _last_move(mover: Mover) -> str:
    name = mover.name if len(mover.name) <= LONGEST_MOVER else f"{mover.name[:LONGEST_MOVER]}…"
    return say("Last move: {name}", name=plain(name))


class SharedFace(Face):
    def title(self, view: View, name: str) -> str:
        return say("**This channel's game**")

    def aside(self, view: View) -> str:
        return _last_move(view.mover) if view.mover else say("Anyone can move.")

    def ending(self, view: View) -> str:
        best = say("This channel's best yet!") if view.is_best else say("No move is left.")
        return f"{best}\n{_last_move(view.mover)}" if view.mover else best


class ChallengeFace(Face):
    def scoreline(self, view: View) -> str:
        if not view.rules.has_points:
            return super().scoreline(view)
        if view.last:
            points = say("Points {points} (+{earned})", points=view.points, earned=view.last.earned)
        else:
            points = say("Points {points}", points=view.points)
        detail = say(
            "Moves {moves} of {limit} · Score {score}",
            moves=view.moves,
            limit=view.move_limit,
            score=view.score,
        )
        # The aim is here, where no news takes its place, so that the arrows stay put.
        return f"{aim(view.rules)}\n### {points}\n{detail}"
