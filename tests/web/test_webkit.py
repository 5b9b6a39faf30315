"""The page in WebKit, which is Safari's engine and that of every browser on an iPhone."""

import asyncio
import os
import shutil
import signal
from contextlib import suppress

import aiohttp
import pytest

from tests.rig.arrange import LAST_MOVE, game_at, put_game
from tests.rig.player import PATIENCE
from tests.rig.process import free_port
from tests.rig.programs import skip_without
from tests.web.playing import MISFITS

# As WebDriver names it.
LEFT = "\ue012"


@pytest.fixture
async def webkit():
    """Sends one WebDriver command to a browser, and returns its value."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        skip_without("WebKit (webkit2gtk-driver and xvfb)")
    port = free_port()
    driver = await asyncio.create_subprocess_exec(
        *("xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"),
        stdout=asyncio.subprocess.DEVNULL,
        stderr=asyncio.subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:

            async def post(path, **body):
                async with http.post(path, json=body) as answer:
                    value = (await answer.json())["value"]
                    assert answer.ok, value
                    return value

            session = None
            async with asyncio.timeout(PATIENCE):
                while not session:
                    await asyncio.sleep(0.1)
                    with suppress(aiohttp.ClientConnectionError):
                        session = (await post("/session", capabilities={}))["sessionId"]
            yield lambda command, **body: post(f"/session/{session}/{command}", **body)
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        await driver.wait()


async def test_a_game_is_ended_and_the_bare_address_leads_to_the_daily(webkit, link, saves, slot):
    def run(script):
        return webkit("execute/sync", script=f"return {script}", args=[])

    async def reads(selector, text):
        async with asyncio.timeout(PATIENCE):
            while text not in await run(f"document.querySelector('{selector}').innerText"):
                await asyncio.sleep(0.05)

    await put_game(saves, slot, game_at(LAST_MOVE))
    await webkit("url", url=link)
    await reads("#moves", "0")
    keys = [{"type": kind, "value": LEFT} for kind in ("keyDown", "keyUp")]
    await webkit("actions", actions=[{"type": "key", "id": "keys", "actions": keys}])
    await reads("#game", "Game over.")
    assert await run(f"({MISFITS})()") == []
    ground = await run("getComputedStyle(document.querySelector('#outcome')).backgroundColor")
    assert ground.startswith("rgb(")
    await webkit("url", url="about:blank")
    await webkit("url", url=link.partition("#")[0] + "#daily")
    await reads("#about", "Deadline: in ")
    assert await run(f"({MISFITS})()") == []
