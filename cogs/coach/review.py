"""A review's card."""

from functools import partial

from bot.coach.grade import Grade
from bot.coach.review import Review
from bot.common.marks import N_
from bot.features.coaching.analysis import Analysis
from bot.features.coaching.past_games import PastGame
from bot.features.coaching.text import (
    how_it_went,
    outlook_legend,
    shown_mistakes,
    summary,
    undo_warning,
)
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


def heading(game: PastGame, title: str) -> str:
    lines = [say("### 🎓 Review"), title, outcome(game.rules, game.tally, game.moves)]
    if game.hints:
        lines.append(say("Hints used: **{hints}**", hints=game.hints))
    if game.hints > RANKED_HINTS:
        lines.append(f"-# {too_many_hints()}")
    elif game.can_undo:
        lines.append(f"-# {undo_warning()}")
    return "\n".join(lines)


def _samples(moves: int) -> list[int]:
    return sorted({moves * quarter // 4 for quarter in range(5)})


def _outlook(review: Review, mistakes: list[Grade], preferences: Preferences) -> list[Part]:
    levels = [
        # Translators: one of a list, such as "80% at move 120".
        say("{share} at move {move}", share=percent(review.outlook[move]), move=move)
        for move in _samples(len(review.outlook) - 1)
    ]
    text = say("How the position held up, against its strongest: {levels}.", levels=listed(levels))
    stretch = (review.stretch.first, review.stretch.last + 1) if review.stretch else None
    draw = partial(draw_outlook, review.outlook, [mistake.index for mistake in mistakes], stretch)
    return chart("outlook", draw, outlook_legend(review), text, preferences)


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


def review_parts(review: Review, preferences: Preferences) -> list[Part]:
    mistakes = shown_mistakes(review)
    parts: list[Part] = [summary(review)]
    if not review.is_too_short:
        parts = [f"{summary(review)}\n-# {say(_SCALE)}", *_outlook(review, mistakes, preferences)]
        if not mistakes:
            parts.append(say("The coach found no move that cost much."))
    for number, mistake in enumerate(mistakes, start=1):
        parts += _mistake(number, mistake, preferences)
    return parts


def _tallies(tallies: list[int]) -> str:
    return listed(
        [
            # Translators: one of a list of running scores, such as "310 at move 50".
            say("{tally} at move {move}", tally=tallies[move], move=move)
            for move in _samples(len(tallies) - 1)
            if move
        ]
    )


def comparison_parts(analysis: Analysis, preferences: Preferences) -> list[Part]:
    """A challenge's review. The coach has no opinion of one, so this is only what happened."""
    mine, rival, comparison = analysis.played.tallies, analysis.rival, analysis.comparison
    # Translators: {tallies} is a list, such as "150 at move 25 and 310 at move 50".
    text = say("You had {tallies}.", tallies=_tallies(mine))
    if not (rival and comparison and comparison.shared):
        legend, draw = say("Your running total, move by move."), partial(draw_comparison, mine)
        return [how_it_went(analysis), *chart("race", draw, legend, text, preferences)]
    name, theirs = plain(rival.name), rival.played.tallies
    result = outcome(analysis.game.rules, theirs[-1], len(rival.played.moves))
    # Translators: {tallies} is a list, such as "150 at move 25 and 310 at move 50".
    text += " " + say("{name} had {tallies}.", name=name, tallies=_tallies(theirs))
    legend = say("🟦 You and 🟧 {name}, move by move. The bars show who led.", name=name)
    swing = (comparison.swing.first - 1, comparison.swing.last) if comparison.swing else None
    if swing:
        legend += " " + say("The grey band is where the gap opened most.")
    draw = partial(draw_comparison, comparison.mine, comparison.theirs, swing)
    return [
        f"{MEDALS.get(rival.place or 0, '')}**{name}** · {result}\n{how_it_went(analysis)}",
        *chart("race", draw, legend, text, preferences),
    ]
