"""A review, in words that a casual player understands."""

from functools import partial

from bot.coach.review import Grade, Review
from bot.records import BoardStyle, Preferences, SavedGame
from bot.render.charts import draw_outlook
from bot.render.text import row_sentences
from cogs.ui.board import ARROWS
from cogs.ui.cards import Part, Upload
from cogs.ui.position import position
from cogs.ui.words import counted

VERDICTS = (
    (95, "Close to the coach's own play."),
    (80, "Strong play, with a few slips."),
    (65, "Solid. Keep your largest tiles together along one edge."),
    (0, "Try keeping your largest tile in one corner."),
)


def _accuracy(review: Review) -> str:
    if review.accuracy is None:
        return "No move in this game gave a choice to judge."
    verdict = next(words for least, words in VERDICTS if round(review.accuracy) >= least)
    return f"**Accuracy {review.accuracy:.0f}%.** {verdict}\n-# Random moves get about 50%."


def _outlook(review: Review, preferences: Preferences) -> Part:
    last = len(review.outlook) - 1
    samples = sorted({last * quarter // 4 for quarter in range(5)})
    levels = ", ".join(f"{review.outlook[move]:.0%} at move {move:,}" for move in samples)
    text = f"How the position held up, against its strongest: {levels}."
    if preferences.style is not BoardStyle.PICTURE:
        return text
    marked = [mistake.index for mistake in review.mistakes]
    return Upload(
        "outlook.png", partial(draw_outlook, review.outlook, marked), lambda: text, alt=text
    )


def _cost(mistake: Grade) -> str:
    risk = mistake.sudden_death
    if risk > 0.999:
        return "That ended a game which could have gone on."
    if risk:
        return f"That left a {risk:.0%} chance of the very next tile ending the game."
    return f"That gave up about {mistake.share_lost:.0%} of the points still to be won."


def _mistake(number: int, mistake: Grade, preferences: Preferences) -> list[Part]:
    played, better = mistake.played, mistake.better
    alt = " ".join([f"Before move {mistake.index + 1:,}.", *row_sentences(mistake.board)])
    return [
        f"**{number}. Move {mistake.index + 1:,}**: you played {ARROWS[played]} {played.word}, "
        f"and {ARROWS[better]} **{better.word}** was better.\n{_cost(mistake)}",
        position(mistake.board, preferences, alt, f"mistake{number}", advice=(played, better)),
    ]


def review_parts(saved: SavedGame, review: Review, preferences: Preferences) -> list[Part]:
    game = saved.game
    parts = [
        f"### 🎓 Review\nScore {game.score:,} in {counted(game.moves, 'move')}",
        _accuracy(review),
        _outlook(review, preferences),
        "### Costliest moves" if review.mistakes else "The coach found no move that cost much.",
    ]
    for number, mistake in enumerate(review.mistakes, start=1):
        parts += _mistake(number, mistake, preferences)
    return parts
