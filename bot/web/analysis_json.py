"""A past game and its grades as the page gets them: whole, so that no step needs a request."""

import struct
from base64 import b64encode
from collections.abc import Sequence

from bot.coach.grade import Grade
from bot.coach.review import Review
from bot.engine.board import Direction
from bot.features.coaching import text
from bot.features.coaching.analysis import Analysis, Playthrough
from bot.i18n.language import current_language
from bot.i18n.markup import plain
from bot.i18n.text import say
from bot.web.protocol import Json

# Worths go as 16-bit multiples of this. The highest of them stands for a move that is blocked.
_POINTS, _BLOCKED = 16, 0xFFFF


def _side(name: str, played: Playthrough) -> Json:
    dealt = zip(played.new_tiles, played.boards[1:], strict=True)
    tiles = bytes(2 * cell + board.ranks[cell] - 1 for cell, board in dealt)
    start = list(played.boards[0].ranks)
    return {"name": name, "start": start, "moves": played.moves, "tiles": b64encode(tiles).decode()}


def game_json(analysis: Analysis) -> Json:
    rival, translate = analysis.rival, current_language().translations.gettext
    # Translators: above the player's own board, beside another player's.
    sides = [_side(say("You"), analysis.played)]
    sides += [_side(plain(rival.name), rival.played)] if rival else []
    is_compared = not analysis.is_graded and analysis.game.slot.mode.terms.same_tiles
    return {
        "id": str(analysis.game.id),
        "sides": sides,
        "hasPoints": analysis.game.rules.has_points,
        "isGraded": analysis.is_graded,
        "summary": text.how_it_went(analysis) if is_compared else "",
        "warning": text.undo_warning() if analysis.is_graded and analysis.game.can_undo else "",
        # The page fills them in, as a sentence for each move would be most of the download.
        "reasons": {
            fault: translate(each) for fault, each in (text.REASONS | {0: text.ESTIMATE}).items()
        },
    }


def _units(grade: Grade, way: Direction) -> int:
    return (
        min(round(grade.worths[way] / _POINTS), _BLOCKED - 1) if way in grade.worths else _BLOCKED
    )


def grades_json(grades: Sequence[Grade]) -> Json:
    worths = [_units(grade, way) for grade in grades for way in Direction]
    return {
        "worths": b64encode(struct.pack(f">{len(worths)}H", *worths)).decode(),
        "better": "".join(grade.better for grade in grades),
        "risks": {
            n: [grade.risks.get(way, 0) for way in Direction]
            for n, grade in enumerate(grades)
            if any(grade.risks.values())
        },
        "faults": {
            n: grade.proof or (0, 0, 0, 0)
            for n, grade in enumerate(grades)
            if grade.is_close and (grade.proof or grade.is_slip)
        },
    }


def review_json(review: Review) -> Json:
    shown = {mistake.index for mistake in text.shown_mistakes(review)}
    costly = {grade.index for grade in review.grades if grade.is_mistake}
    stretch = text.shown_stretch(review)
    return {
        "type": "graded",
        "grades": grades_json(review.grades),
        "isLost": not review.outlook[-1],
        "mistakes": sorted(shown | costly),
        "band": stretch and (stretch.first, stretch.last + 1),
        "summary": text.summary(review),
        "legend": f"{text.outlook_legend(review)} {say('Each dot is a mistake.')}",
    }
