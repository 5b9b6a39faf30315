"""What has been released keeps working: its names, its databases and its buttons."""

import subprocess
from pathlib import Path

import pytest

from tests.process.conftest import discord, new_bot, route_makers
from tests.rig.programs import skip_without

__all__ = ["discord", "new_bot", "route_makers"]

CHECKOUT = Path(__file__).parents[2]
RELEASE = "010c252"


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """A folder with the released code."""
    folder = tmp_path_factory.mktemp("release")
    try:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=CHECKOUT)
    except (FileNotFoundError, subprocess.CalledProcessError):
        skip_without("Git, with the project's whole history,")
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder
