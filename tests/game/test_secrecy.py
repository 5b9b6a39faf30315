"""Nothing that a service can hand a front end has room for a seed."""

import inspect
import typing

from bot.db.sqlite import SQLite
from bot.engine.game import Game, Recording
from bot.features.duels.models import Duel
from bot.game.hooks import ModeHooks
from bot.game.mode_text import ModeText
from bot.game.state import GameState
from bot.services import Services


def classes_in(hint, found):
    for part in typing.get_args(hint):
        classes_in(part, found)
    if inspect.isclass(hint) and hint.__module__.startswith("bot.") and hint not in found:
        found.add(hint)
        for field in typing.get_type_hints(hint).values():
            classes_in(field, found)


def methods_of(service):
    for name in dir(service):
        part = getattr(service, name)
        if name.startswith("_"):
            continue
        if type(part).__name__.endswith("Service"):
            yield from methods_of(part)
        # Only the game's own service calls `deal`.
        elif inspect.ismethod(part) and not (isinstance(service, ModeHooks) and name == "deal"):
            yield part


def test_no_service_returns_a_type_that_holds_a_seed(tmp_path):
    found = set()
    for service in vars(Services(SQLite(tmp_path / "unused.db", create=False))).values():
        for method in methods_of(service):
            classes_in(typing.get_type_hints(method).get("return"), found)
    assert {GameState, Duel, ModeText} <= found and not {Game, Recording} & found
    assert [kind for kind in found if typing.get_type_hints(kind).get("seed") is bytes] == []
