"""A worse move beside a better one: why, and what each leaves on the board."""

from functools import partial

from bot.coach.reasons import prove
from bot.engine.board import Board, Direction
from bot.features.coaching import text
from bot.game.models import BoardStyle, Preferences
from bot.i18n.moves import direction_name
from bot.i18n.text import say
from bot.render.advice import draw_choice
from bot.render.text import row_sentences
from bot.render.themes import THEMES
from cogs._board.pad import ARROWS
from cogs._board.position import position
from cogs._kit.cards import Part, Upload


def named(move: Direction) -> str:
    return f"{ARROWS[move]}\N{NO-BREAK SPACE}{direction_name(move)}"


def reason(board: Board, worse: Direction, better: Direction, share_lost: float) -> str:
    return text.reason(prove(board, worse, better), named(worse), named(better), share_lost)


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
