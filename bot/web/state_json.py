"""A game's state as the page gets it, with every word and number ready to show."""

from bot.game.modes import Restart
from bot.game.requests import Outcome
from bot.game.state import Control, GameState
from bot.game.text import aim, goal, hints_mark, ranking_mark
from bot.i18n.moves import hint_sentence, new_tile_sentence, slide_sentence
from bot.i18n.text import number, say
from bot.render.text import describe
from bot.web.protocol import Json


def _status(state: GameState) -> str:
    if state.has_ended:
        return ""
    if state.hint:
        return hint_sentence(state.hint)
    return aim(state.rules) if state.move_limit or state.rules.goal else goal(state.board)


def _mark(state: GameState) -> str:
    if state.text.caution:
        return say(state.text.caution)
    mark = ranking_mark(state.is_barred, state.is_coached, state.undos, state.hints)
    return f"{mark} · {hints_mark(state.hints)}" if state.is_coached else mark


def _figures(state: GameState) -> dict[str, str | None]:
    limit = state.move_limit
    return {
        "score": number(state.tally),
        "best": None if limit or state.rules.goal else number(state.best),
        "moves": None if limit else number(state.moves),
        "left": number(limit - state.moves) if limit else None,
    }


def _tools(state: GameState) -> dict[str, bool]:
    terms, allowed = state.slot.mode.terms, state.allowed
    tools = {"move": Control.MOVE in allowed}
    if terms.undo:
        tools["undo"] = Control.UNDO in allowed
    if state.is_coached:
        tools["hint"] = Control.HINT in allowed
    if terms.restart is Restart.ANY_TIME:
        tools["restart"] = Control.RESTART in allowed
    return tools


def _happened(state: GameState) -> list[str]:
    """For a screen reader."""
    if (last := state.last) and state.new_tile is not None:
        slid = slide_sentence(last.direction, last.made)
        won = [say("You win!")] if last.just_won and state.has_won else []
        said = [slid, new_tile_sentence(state.board, state.new_tile), *won]
        if state.rules.has_points:
            said.append(say("Points {points} (+{earned})", points=state.points, earned=last.earned))
        return said
    if state.outcome is Outcome.UNDONE:
        return [say("Move taken back.")]
    if state.outcome is Outcome.IGNORED:
        return [say("Nothing moved.")]
    if state.hint:
        return [hint_sentence(state.hint)]
    return [] if state.moves else [describe(state.board, state.score)]


def as_json(state: GameState, ending: Json | None, win: list[Json]) -> dict[str, object]:
    last, has_points = state.last, state.rules.has_points
    return {
        "game": str(state.id),
        "stamp": state.stamp,
        "ranks": list(state.board.ranks),
        "alt": describe(state.board, state.score, state.points if has_points else None),
        "status": _status(state),
        "mark": _mark(state),
        "figures": _figures(state),
        "hasPoints": has_points,
        "tools": _tools(state),
        "hasSizes": Control.RESIZE in state.allowed,
        "hint": state.hint and state.hint.word,
        "asksHint": state.outcome is Outcome.ASKING_HINT,
        "hasWon": state.has_won,
        "ending": ending,
        "said": " ".join(_happened(state)),
        "gained": f"+{number(last.earned)}" if last and last.earned else "",
        "win": win,
    }
