"""A worse move beside a better one: why, and what each leaves on the board."""

from functools import partial

from bot.coach.reasons import Danger, LeftCorner, prove
from bot.engine.board import Board, Direction
from bot.game.models import BoardStyle, Preferences
from bot.i18n.moves import direction_name
from bot.i18n.text import percent, say
from bot.render.advice import draw_choice
from bot.render.text import row_sentences
from bot.render.themes import THEMES
from cogs._board.pad import ARROWS
from cogs._board.position import position
from cogs._kit.cards import Part, Upload


def named(move: Direction) -> str:
    return f"{ARROWS[move]}\N{NO-BREAK SPACE}{direction_name(move)}"


def reason(board: Board, worse: Direction, better: Direction, share_lost: float) -> str:
    """What the boards prove, or else only the cost."""
    moves = {"worse": named(worse), "better": named(better)}
    match prove(board, worse, better):
        case Danger() as danger:
            # Translators: {worse} and {better} are moves, such as "⬅️ Left". Risks are percentages.
            return say(
                "The risk of losing within three moves is {high_risk} with {worse}, "
                "and {low_risk} with {better}.",
                high_risk=percent(danger.worse),
                low_risk=percent(danger.better),
                **moves,
            )
        case LeftCorner(tile):
            return say(
                "{worse} takes the largest tile, {tile}, out of its corner. {better} does not.",
                tile=str(tile),
                **moves,
            )
        case None:
            return say(
                "By the coach's estimate, {worse} gives up {share} of the points still to be won.",
                worse=named(worse),
                share=percent(share_lost),
            )


def boards(
    board: Board, worse: Direction, better: Direction, preferences: Preferences, name: str
) -> Part:
    """The position, and what each move makes of it before the new tile."""
    captioned = [(say("Before the move:"), board)] + [
        # Translators: {move} is such as "Left". A board follows.
        (say("After {move}:", move=direction_name(move)), board.slide(move).board)
        for move in (worse, better)
    ]

    def written(style: BoardStyle) -> str:
        as_text = preferences._replace(style=style)
        return "\n".join(
            f"{caption}\n{position(shown, as_text, '')}" for caption, shown in captioned
        )

    if preferences.style is not BoardStyle.PICTURE:
        return written(preferences.style)
    alt = " ".join(" ".join([caption, *row_sentences(shown)]) for caption, shown in captioned)
    draw = partial(draw_choice, board, THEMES[preferences.theme], worse, better)
    return Upload(f"{name}.png", draw, partial(written, BoardStyle.GRID), alt)
