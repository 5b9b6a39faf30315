"""What has been released keeps working: its databases and its buttons."""

import subprocess
from pathlib import Path

import pytest

from tests.process.conftest import discord, new_bot
from tests.rig.programs import skip_without
from tests.rig.servers import server_routes

__all__ = ["discord", "new_bot"]

CHECKOUT = Path(__file__).parents[2]
RELEASES = {"1.0.0": "010c252", "1.1.0": "dc8ac12"}


@pytest.fixture
def route_makers():
    return [server_routes]


@pytest.fixture(scope="session", params=RELEASES)
def release(request, tmp_path_factory):
    """A folder with the released code, named after its version."""
    folder = tmp_path_factory.mktemp("release") / request.param
    folder.mkdir()
    try:
        archive = subprocess.check_output(["git", "archive", RELEASES[request.param]], cwd=CHECKOUT)
    except (FileNotFoundError, subprocess.CalledProcessError):
        skip_without("Git, with the project's whole history,")
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
    return folder
