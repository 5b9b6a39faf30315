"""A review in words that a casual player understands, which chat and the web share."""

from bot.coach.comparison import Comparison
from bot.coach.grade import Grade
from bot.coach.reasons import Fault, Proof
from bot.coach.review import Review, Stretch
from bot.common.marks import N_
from bot.engine.board import CLASSIC_SIZE
from bot.features.coaching.analysis import Analysis, Ending, RivalGame
from bot.features.coaching.past_games import PastGame
from bot.game.hooks import Hooks
from bot.i18n.markup import plain
from bot.i18n.text import date_at, percent, say, sized

REASONS = {
    # Translators: {worse} and {better} are moves, such as "⬅️ Left". Risks are percentages.
    Fault.DANGER: N_(
        "The risk of losing within three moves is {high_risk} with {worse}, "
        "and {low_risk} with {better}."
    ),
    Fault.LEFT_CORNER: N_(
        "{worse} takes the largest tile, {tile}, out of its corner. {better} does not."
    ),
    Fault.LOOSE_ROW: N_("{worse} leaves the row of the {tile} loose. After {better} it is full."),
    Fault.LOOSE_COLUMN: N_(
        "{worse} leaves the column of the {tile} loose. After {better} it is full."
    ),
    Fault.MISSED_MERGE: N_("{better} merges the pair of {tile}s. {worse} splits it up."),
    Fault.BURIED: N_(
        "{worse} leaves a small tile, {tile}, buried behind larger ones. {better} does not."
    ),
    Fault.MISSED_PAIR: N_("{better} leaves a pair of {tile}s ready to merge. {worse} does not."),
    Fault.MISSED_CORNER: N_(
        "{better} puts the largest tile, {tile}, in a corner. {worse} does not."
    ),
    Fault.PARTED: N_("After {better} the two largest tiles touch. After {worse} they are apart."),
    Fault.CRAMPED: N_("Empty cells: {more} after {better}, and only {fewer} after {worse}."),
}
ESTIMATE = N_("By the coach's estimate, {worse} gives up {share} of the points still to be won.")


def title(hooks: Hooks, past: PastGame) -> str:
    name, size = say(hooks[past.slot.mode].text.name), past.size
    return " · ".join([name, *[sized(size)] * (size != CLASSIC_SIZE), date_at(past.ended_at)])


def reason(proof: Proof | None, worse: str, better: str, share_lost: float) -> str:
    """What the boards prove, or else only the cost."""
    if proof is None:
        return say(ESTIMATE, worse=worse, share=percent(share_lost))
    risks = {"high_risk": percent(proof.worse / 100), "low_risk": percent(proof.better / 100)}
    figures = {"tile": str(proof.tile), "fewer": proof.worse, "more": proof.better, **risks}
    return say(REASONS[proof.fault], worse=worse, better=better, **figures)


def shown_mistakes(review: Review) -> list[Grade]:
    """In the order played. With too little to judge, only what is certain."""
    mistakes = sorted(review.mistakes, key=lambda mistake: mistake.index)
    if review.is_too_short:
        return [slip for slip in mistakes if slip.proof and slip.proof.fault <= Fault.LEFT_CORNER]
    return mistakes


def shown_stretch(review: Review) -> Stretch | None:
    return None if review.is_too_short else review.stretch


def summary(review: Review) -> str:
    """Its accuracy, and where it went wrong."""
    fatal, stretch = review.fatal, shown_stretch(review)
    if review.accuracy is None or review.is_too_short:
        said = [say("There is too little to judge in so few moves.")]
    else:
        said = [say("**Accuracy {share}.**", share=percent(review.accuracy / 100))]
    if fatal:
        said.append(say("The game was lost at **move {move}**.", move=fatal.index + 1))
    if stretch:
        span = {"first": stretch.first + 1, "last": stretch.last + 1}
        if stretch.lost_the_game and stretch.first == stretch.last:
            said.append(say("The game was lost at **move {move}**.", move=span["first"]))
        elif stretch.lost_the_game:
            said.append(say("The game was lost in **moves {first} to {last}**.", **span))
        elif stretch.first != stretch.last:
            said.append(say("The costliest stretch was **moves {first} to {last}**.", **span))
    return " ".join(said)


def outlook_legend(review: Review) -> str:
    said = [say("How the position held up, move by move. Higher is stronger.")]
    stretch = shown_stretch(review)
    if stretch and stretch.lost_the_game:
        said.append(say("The red band is where the game was lost."))
    elif stretch:
        said.append(say("The red band is the costliest stretch."))
    return " ".join(said)


def undo_warning() -> str:
    return say("Undo after a review counts as a hint.")


def _cut_short(analysis: Analysis, rival: RivalGame, name: str) -> list[str]:
    """Why a game had fewer moves than it could have had."""
    mine, theirs = analysis.played, rival.played
    is_unfinished = [each.ending is Ending.UNFINISHED for each in (mine, theirs)]
    if analysis.game.slot.mode.terms.forfeits and any(is_unfinished):
        if all(is_unfinished):
            return [say("Nobody finished in time.")]
        if is_unfinished[0]:
            return [say("You did not finish, so {name} won by forfeit.", name=name)]
        return [say("{name} did not finish, so you won by forfeit.", name=name)]
    said = []
    if mine.ending is Ending.STUCK:
        said.append(say("You were stuck after **move {move}**.", move=len(mine.moves)))
    elif mine.ending is Ending.UNFINISHED:
        said.append(say("You stopped after **move {move}**.", move=len(mine.moves)))
    their = {"name": name, "move": len(theirs.moves)}
    if theirs.ending is Ending.STUCK:
        said.append(say("{name} was stuck after **move {move}**.", **their))
    elif theirs.ending is Ending.UNFINISHED:
        said.append(say("{name} stopped after **move {move}**.", **their))
    return said


def _lead(comparison: Comparison, name: str, is_whole: bool) -> str:
    move, since = comparison.shared, comparison.decided_at
    mine, theirs = comparison.mine[move], comparison.theirs[move]
    if not is_whole:
        had = {"move": move, "mine": mine, "theirs": theirs, "name": name}
        return say("After move {move} you had {mine}, and {name} had {theirs}.", **had)
    if mine == theirs:
        return say("You ended level.")
    if mine > theirs:
        return say("You were ahead from move {move} to the end.", move=since)
    return say("{name} was ahead from move {move} to the end.", name=name, move=since)


def _gap(comparison: Comparison, name: str) -> str:
    swing = comparison.swing
    if swing is None:
        return ""
    made = {"mine": swing.mine, "theirs": swing.theirs, "name": name}
    if swing.first == swing.last:
        # Translators: {mine} and {theirs} are the points that each player made.
        return say(
            "The gap opened most at **move {move}**: +{mine} for you, and +{theirs} for {name}.",
            move=swing.first,
            **made,
        )
    # Translators: {mine} and {theirs} are the points that each player made in those moves.
    return say(
        "The gap opened most in **moves {first} to {last}**: "
        "+{mine} for you, and +{theirs} for {name}.",
        first=swing.first,
        last=swing.last,
        **made,
    )


def how_it_went(analysis: Analysis) -> str:
    """A challenge beside the rival's. It speaks only of moves that both made."""
    rival, comparison = analysis.rival, analysis.comparison
    if not (rival and comparison):
        return say("There is no other game here to compare it with.")
    name = plain(rival.name)
    said = _cut_short(analysis, rival, name)
    if comparison.shared:
        said += [_lead(comparison, name, is_whole=not said), _gap(comparison, name)]
    return " ".join(filter(None, said))
