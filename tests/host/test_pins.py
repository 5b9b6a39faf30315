"""The README's commands install the same versions on any day."""

import re
from importlib.metadata import requires
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PROJECT = "discord-2048-bot"


def pins(file):
    listed = map(Requirement, (ROOT / file).read_text().splitlines())
    return {canonicalize_name(pin.name): str(pin.specifier) for pin in listed}


def needed_by(name, extras):
    for need in map(Requirement, requires(name) or ()):
        if need.marker is None or any(need.marker.evaluate({"extra": e}) for e in ("", *extras)):
            yield canonicalize_name(need.name)
            yield from needed_by(need.name, need.extras)


def test_all_that_the_test_command_installs_is_pinned():
    needed = set(needed_by(PROJECT, ["test"]))
    assert {"pytest", "pluggy", "simcord"} < needed <= pins("constraints.txt").keys()


def test_docker_and_panels_get_the_versions_that_are_tested():
    assert pins("requirements.txt").items() <= pins("constraints.txt").items()


def test_github_runs_the_python_of_each_image():
    workflow = (ROOT / ".github/workflows/check.yml").read_text()
    images = "".join(path.read_text() for path in ROOT.glob("Dockerfile*"))
    [version] = set(re.findall(r"FROM python:([\d.]+)", images))
    assert f'python: "{version}"' in workflow
