"""The limits on challenges, each of which pings someone who did not ask for it."""

from collections.abc import Sequence

from bot.common.clock import DAY
from bot.common.errors import Refusal
from bot.features.duels.errors import DuelReason
from bot.features.duels.models import Dropped, Duel, DuelState
from bot.game.models import Actor
from bot.i18n.markup import from_now

MOST_UNANSWERED = 3
WAIT_SECONDS = DAY


def check_limits(actor: Actor, opponent_id: int, recent: Sequence[Duel]) -> None:
    """`recent` has the actor's duels that are open, or whose deadline is within the wait."""
    sent = [duel for duel in recent if duel.challenger.player_id == actor.player_id]
    # Only the pair's latest challenge counts, so that they never both have to wait.
    between = (duel for duel in recent if duel.involves(opponent_id))
    latest = max(between, key=lambda duel: duel.id, default=None)
    if latest and latest in sent:
        if latest.state is DuelState.OFFERED:
            raise Refusal(DuelReason.WAITING_ELSEWHERE, when=from_now(latest.deadline))
        if latest.dropped is Dropped.WITHDRAWN:
            # One may be a slip, and costs no wait.
            withdrawn = sorted(
                duel.deadline
                for duel in sent
                if duel.dropped is Dropped.WITHDRAWN and duel.involves(opponent_id)
            )
            if len(withdrawn) > 1:
                raise Refusal(
                    DuelReason.WITHDRAWN_TWICE, when=from_now(withdrawn[-2] + WAIT_SECONDS)
                )
        elif latest.state is DuelState.DROPPED and actor.time < latest.deadline + WAIT_SECONDS:
            raise Refusal(DuelReason.TOO_SOON, when=from_now(latest.deadline + WAIT_SECONDS))
    unanswered = [duel.deadline for duel in sent if duel.state is DuelState.OFFERED]
    if len(unanswered) >= MOST_UNANSWERED:
        raise Refusal(DuelReason.TOO_MANY, count=len(unanswered), when=from_now(min(unanswered)))
