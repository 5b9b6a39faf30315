"""Chromium, for tests that look at a page."""

import shutil
from contextlib import asynccontextmanager, contextmanager

from playwright.async_api import async_playwright
from playwright.async_api import expect as async_expect
from playwright.sync_api import expect, sync_playwright

from tests.rig.process import PATIENCE
from tests.rig.programs import skip_without

PHONE = {"width": 360, "height": 740}
PATIENCE_MS = 1000 * PATIENCE
# The first is the same engine with no windows or toolbars, and starts in a third of the time.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# So that it talks to nothing but the page.
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def _launch_options():
    found = filter(None, map(shutil.which, PROGRAMS))
    return {"executable_path": next(found, None) or skip_without("Chromium"), "args": FLAGS}


@contextmanager
def chromium():
    """It runs an event loop of its own, so no async test can run until it is closed."""
    options = _launch_options()
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright, playwright.chromium.launch(**options) as browser:
        yield browser


@asynccontextmanager
async def async_chromium():
    options = _launch_options()
    async_expect.set_options(timeout=PATIENCE_MS)
    async with async_playwright() as driver, await driver.chromium.launch(**options) as browser:
        yield browser
