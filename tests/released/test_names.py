"""Every released name without a leading underscore is still there, and takes the same arguments."""

import griffe
import pytest

from tests.released.conftest import CHECKOUT

PACKAGES = ("bot", "cogs", "migrations")


def load(folder, packages):
    loader = griffe.GriffeLoader(search_paths=[folder], allow_inspection=False)
    modules = [loader.load(package, try_relative_path=False) for package in packages]
    loader.resolve_aliases(implicit=True)
    return modules


def pairs(old, new):
    """Each public thing that the release defined, with what now stands in its place."""
    for name, member in old.members.items():
        is_private = name.startswith("_") and not name.endswith("__")
        if not (member.is_alias or is_private) and name in new.all_members:
            successor = new.all_members[name]
            yield member, successor
            if member.is_module or member.is_class:
                yield from pairs(member, successor)


def fields(kind):
    return [name for name, member in kind.members.items() if member.is_attribute]


def reported(old, new):
    return [
        f"{change.obj.path}: {change.kind.value}"
        for change in griffe.find_breaking_changes(old, new)
        if change.kind is not griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE
    ]


def alone(member):
    module = griffe.Module("moved")
    module.members["it"] = member
    return module


def overlooked(old, new):
    """Changes that break callers, and that griffe does not report."""
    if new.is_alias:
        # griffe finds a name that is now imported or inherited, but does not compare it.
        yield from reported(alone(old), alone(new.final_target))
    if not new.runtime:
        yield f"{old.path}: there only for type checkers"
    if old.is_class and "NamedTuple" in map(str, old.bases) and fields(old) != fields(new):
        yield f"{old.path}: a tuple's fields changed, so unpacking it fails"
    if old.is_function and new.is_function and ("async" in old.labels) != ("async" in new.labels):
        yield f"{old.path}: whether to await it changed"


def breaks(released, current, packages=PACKAGES):
    found = []
    for old, new in zip(load(released, packages), load(current, packages), strict=True):
        found += reported(old, new)
        found += [change for pair in pairs(old, new) for change in overlooked(*pair)]
    return found


def test_no_released_name_is_broken(release):
    assert breaks(release, CHECKOUT) == []


BEFORE = """
from dataclasses import dataclass
from typing import NamedTuple
LIMIT = 1
def move(game, way=None): ...
def _helper(): ...
class Seat(NamedTuple):
    mode: str
@dataclass
class Duel:
    seed: bytes
    def winner(self): ...
"""
ELSEWHERE = """
def move(game): ...
def slide(game, way=None): ...
"""


def breaks_of_edit(folder, old, new):
    after = BEFORE.replace(old, new)
    assert after != BEFORE
    for name, source in (("before", BEFORE), ("after", after)):
        (folder / name / "game").mkdir(parents=True)
        (folder / name / "game" / "__init__.py").touch()
        (folder / name / "game" / "rules.py").write_text(source)
        (folder / name / "game" / "other.py").write_text(ELSEWHERE)
    return breaks(folder / "before", folder / "after", ["game"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("LIMIT = 1", ""),
        ("def move", "def slide"),
        ("def move", "async def move"),
        ("way=None", "direction=None"),
        ("way=None", "way"),
        ("def move(game, way=None): ...", "from game.other import move"),
        ("LIMIT = 1", "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    LIMIT = 1"),
        ("def winner", "def victor"),
        ("mode: str", "mode: str\n    scope: int = 0"),
        ("seed: bytes", "seed: bytes\n    deadline: int"),
    ],
)
def test_a_break_is_noticed(tmp_path, old, new):
    assert breaks_of_edit(tmp_path, old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("LIMIT = 1", "LIMIT = 2"),
        ("def _helper(): ...", ""),
        ("def move(game, way=None): ...", "from game.other import slide as move"),
        ("way=None", "way=None, *, quietly=False"),
        ("seed: bytes", "seed: bytes\n    deadline: int = 0"),
    ],
)
def test_a_harmless_change_passes(tmp_path, old, new):
    assert breaks_of_edit(tmp_path, old, new) == []
