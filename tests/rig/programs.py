"""Programs that some tests need, and that a machine may lack."""

import os

import pytest


def skip_without(what):
    """CI installs everything, so there a missing program is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
