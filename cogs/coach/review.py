"""A review, in words that a casual player understands, and that are true of this game."""

from functools import partial

from bot.coach.reasons import prove
from bot.coach.review import Grade, Review, Stretch
from bot.common.marks import N_
from bot.features.coaching.comparison import ChallengeReview, RivalGame
from bot.features.coaching.past_games import PastGame
from bot.game.models import RANKED_HINTS, Preferences
from bot.game.text import outcome, too_many_hints
from bot.i18n.markup import plain
from bot.i18n.text import listed, percent, say
from bot.render.charts import draw_comparison, draw_outlook
from cogs._kit.cards import Part
from cogs._kit.chart import chart
from cogs._kit.components import LINE, button, row
from cogs._kit.text import MEDALS
from cogs.coach import choice
from cogs.coach.buttons import TryMistake

_SCALE = N_("Random moves get about 50%, and the coach's own about 100%.")


def _heading(game: PastGame, title: str) -> str:
    lines = [say("### 🎓 Review"), title, outcome(game.rules, game.tally, game.moves)]
    if game.hints:
        lines.append(say("Hints used: **{hints}**", hints=game.hints))
    if game.hints > RANKED_HINTS:
        lines.append(f"-# {too_many_hints()}")
    return "\n".join(lines)


def _samples(moves: int) -> list[int]:
    return sorted({moves * quarter // 4 for quarter in range(5)})


def _stretch(stretch: Stretch) -> str:
    first, last = stretch.first + 1, stretch.last + 1
    if stretch.lost_the_game:
        if first == last:
            return say("The game was lost at **move {move}**.", move=first)
        return say("The game was lost in **moves {first} to {last}**.", first=first, last=last)
    if first == last:
        return ""
    return say("The costliest stretch was **moves {first} to {last}**.", first=first, last=last)


def _outlook(review: Review, mistakes: list[Grade], preferences: Preferences) -> list[Part]:
    levels = [
        # Translators: one of a list, such as "80% at move 120".
        say("{share} at move {move}", share=percent(review.outlook[move]), move=move)
        for move in _samples(len(review.outlook) - 1)
    ]
    text = say("How the position held up, against its strongest: {levels}.", levels=listed(levels))
    stretch = (review.stretch.first, review.stretch.last + 1) if review.stretch else None
    draw = partial(draw_outlook, review.outlook, [mistake.index for mistake in mistakes], stretch)
    legend = say("How the position held up, move by move. Higher is stronger.")
    return chart("outlook", draw, legend, text, preferences)


def _mistake(number: int, mistake: Grade, preferences: Preferences) -> list[Part]:
    board, played, better = mistake.board, mistake.played, mistake.better
    # Translators: {played} and {better} are moves, such as "⬅️ Left".
    verdict = say(
        "**{number}. Move {move}**: you played {played}, and **{better}** was better.",
        number=number,
        move=mistake.index + 1,
        played=choice.named(played),
        better=choice.named(better),
    )
    return [
        dict(LINE),
        f"{verdict}\n{choice.reason(board, played, better, mistake.share_lost)}",
        # Translators: a button that sets a mistake's position as a puzzle.
        row(button(say("Try it"), TryMistake(board.ranks.hex()))),
        # Last, so that a second tap on Try it is far above the puzzle's arrows.
        choice.boards(board, played, better, preferences, f"mistake{number}"),
    ]


def review_parts(
    game: PastGame, review: Review, preferences: Preferences, title: str
) -> list[Part]:
    mistakes = sorted(review.mistakes, key=lambda mistake: mistake.index)
    parts: list[Part] = [_heading(game, title)]
    if review.accuracy is None or review.is_too_short:
        parts.append(say("There is too little to judge in so few moves."))
        mistakes = [slip for slip in mistakes if prove(slip.board, slip.played, slip.better)]
    else:
        accuracy = say("**Accuracy {share}.**", share=percent(review.accuracy / 100))
        stretch = _stretch(review.stretch) if review.stretch else ""
        parts.append(f"{accuracy} {stretch}\n-# {say(_SCALE)}")
        parts += _outlook(review, mistakes, preferences)
        if not mistakes:
            parts.append(say("The coach found no move that cost much."))
    for number, mistake in enumerate(mistakes, start=1):
        parts += _mistake(number, mistake, preferences)
    return parts


def _gap(rival: RivalGame, name: str) -> str:
    comparison = rival.comparison
    swing = comparison.swing
    if swing is None:
        return say("You ended level.")
    if comparison.mine[-1] > comparison.theirs[-1]:
        lead = say("You were ahead from move {move} to the end.", move=comparison.decided_at)
    else:
        lead = say(
            "{name} was ahead from move {move} to the end.", name=name, move=comparison.decided_at
        )
    made = {"mine": swing.mine, "theirs": swing.theirs, "name": name}
    if swing.first == swing.last:
        # Translators: {mine} and {theirs} are the points that each player made.
        gap = say(
            "The gap opened most at **move {move}**: +{mine} for you, and +{theirs} for {name}.",
            move=swing.first,
            **made,
        )
    else:
        # Translators: {mine} and {theirs} are the points that each player made in those moves.
        gap = say(
            "The gap opened most in **moves {first} to {last}**: "
            "+{mine} for you, and +{theirs} for {name}.",
            first=swing.first,
            last=swing.last,
            **made,
        )
    return f"{lead} {gap}"


def _tallies(tallies: list[int]) -> str:
    return listed(
        [
            # Translators: one of a list of running scores, such as "310 at move 50".
            say("{tally} at move {move}", tally=tallies[move], move=move)
            for move in _samples(len(tallies) - 1)
            if move
        ]
    )


def comparison_parts(
    game: PastGame, review: ChallengeReview, preferences: Preferences, title: str
) -> list[Part]:
    """A challenge's review. The coach has no opinion of one, so this is only what happened."""
    # Translators: {tallies} is a list, such as "150 at move 25 and 310 at move 50".
    text = say("You had {tallies}.", tallies=_tallies(review.tallies))
    rival = review.rival
    if rival is None:
        legend = say("Your running total, move by move.")
        return [
            _heading(game, title),
            say("There is no other game here to compare it with."),
            *chart(
                "race",
                partial(draw_comparison, review.tallies),
                legend,
                text,
                preferences,
            ),
        ]
    name, comparison = plain(rival.name), rival.comparison
    result = outcome(game.rules, comparison.theirs[-1], rival.moves)
    theirs = _tallies(comparison.theirs[: rival.moves + 1])
    # Translators: {tallies} is a list, such as "150 at move 25 and 310 at move 50".
    text += " " + say("{name} had {tallies}.", name=name, tallies=theirs)
    legend = say("🟦 You and 🟧 {name}, move by move. The bars show who led.", name=name)
    swing = (comparison.swing.first - 1, comparison.swing.last) if comparison.swing else None
    draw = partial(draw_comparison, comparison.mine, comparison.theirs, swing)
    return [
        _heading(game, title),
        f"{MEDALS.get(rival.place or 0, '')}**{name}** · {result}\n{_gap(rival, name)}",
        *chart("race", draw, legend, text, preferences),
    ]
