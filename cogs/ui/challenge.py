"""What dailies and duels have in common in chat: their boards' wording, and their newer buttons."""

from bot.services.view import View
from bot.words.challenges import aim
from bot.words.speech import say
from cogs.ui.actions import Action
from cogs.ui.faces import Face


class PlayDaily(Action, verb="daily"):
    """Opens today's daily, for whoever presses it."""


class WithdrawDuel(Action, verb="withdraw"):
    duel_id: int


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
