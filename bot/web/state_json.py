"""A view as the page gets it, with every word and number ready to show."""

from bot.common.marks import later
from bot.features.daily.text import practice_mark
from bot.game.modes import Mode, Restart
from bot.game.requests import Outcome
from bot.game.state import Offer, View
from bot.game.text import aim, goal, hints_mark, ranking_mark
from bot.i18n.moves import hint_sentence, new_tile_sentence, slide_sentence
from bot.i18n.text import number, say
from bot.render.text import describe
from bot.web.endings import ending

_TITLES = {
    Mode.DAILY: later("{name}'s daily"),
    Mode.PRACTICE: later("{name}'s daily"),
    Mode.DUEL: later("{name}'s duel"),
    Mode.EVENT: later("{name}'s event game"),
}


def _title(view: View, name: str) -> str:
    return say(_TITLES.get(view.seat.mode) or later("{name}'s game"), name=name)


def _status(view: View) -> str:
    if view.has_ended:
        return ""
    if view.hint:
        return hint_sentence(view.hint)
    return aim(view.rules) if view.move_limit else goal(view.board)


def _mark(view: View) -> str:
    if view.seat.mode is Mode.PRACTICE:
        return practice_mark()
    mark = ranking_mark(view.is_barred, view.is_coached, view.undos, view.hints)
    return f"{mark} · {hints_mark(view.hints)}" if view.is_coached else mark


def _figures(view: View) -> dict[str, str | None]:
    limit = view.move_limit
    return {
        "score": number(view.tally),
        "best": None if limit else number(view.best),
        "moves": None if limit else number(view.moves),
        "left": number(limit - view.moves) if limit else None,
    }


def _tools(view: View) -> dict[str, bool]:
    terms, allowed = view.seat.mode.terms, view.allowed
    tools = {"move": Offer.MOVE in allowed}
    if terms.undo:
        tools["undo"] = Offer.UNDO in allowed
    if view.is_coached:
        tools["hint"] = Offer.HINT in allowed
    if terms.restart is not Restart.NEVER:
        tools["restart"] = Offer.RESTART in allowed
    return tools


def _happened(view: View) -> list[str]:
    """For a screen reader."""
    if (last := view.last) and view.new_tile is not None:
        slid = slide_sentence(last.direction, last.made)
        won = [say("You win!")] if last.just_won else []
        said = [slid, new_tile_sentence(view.board, view.new_tile), *won]
        if view.rules.has_points:
            said.append(say("Points {points} (+{earned})", points=view.points, earned=last.earned))
        return said
    if view.outcome is Outcome.UNDONE:
        return [say("Move taken back.")]
    if view.outcome is Outcome.IGNORED:
        return [say("Nothing moved.")]
    if view.hint:
        return [hint_sentence(view.hint)]
    return [] if view.moves else [describe(view.board, view.score)]


def as_json(view: View, name: str) -> dict[str, object]:
    last, has_points = view.last, view.rules.has_points
    end = ending(view) if view.has_ended else {}
    return {
        "stamp": view.stamp,
        "ranks": list(view.board.ranks),
        "theme": view.preferences.theme,
        "title": _title(view, name),
        "alt": describe(view.board, view.score, view.points if has_points else None),
        "status": _status(view),
        "mark": _mark(view),
        "figures": _figures(view),
        "hasPoints": has_points,
        "tools": _tools(view),
        "hasSizes": Offer.RESIZE in view.allowed,
        "hint": view.hint and view.hint.word,
        "asksHint": view.outcome is Outcome.ASKING_HINT,
        "hasWon": view.has_won,
        "ending": end or None,
        "said": " ".join([*_happened(view), *end.values()]),
        "gained": f"+{number(last.earned)}" if last and last.earned else "",
        "justWon": bool(last and last.just_won),
    }
