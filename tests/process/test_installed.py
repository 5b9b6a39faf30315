"""The bot as a host gets it: installed outside the checkout, with nothing but what it declares."""

import shutil
import subprocess
import sys

import aiohttp
import pytest

from bot.version import VERSION
from tests.rig.player import Player
from tests.rig.programs import skip_without
from tests.rig.unpacked import CHECKOUT, unpack, write_catalogue
from tests.rig.web import link_of, page_at, web_on


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel(folder):
    run(sys.executable, "-m", "build", "--outdir", folder, CHECKOUT)
    return next(folder.glob("*.whl"))


def git_url(_):
    if not (shutil.which("git") and (CHECKOUT / ".git").exists()):
        skip_without("A git checkout")
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
async def test_an_installed_bot_plays_a_game(new_bot, discord, tmp_path_factory, source):
    folder = tmp_path_factory.mktemp("install")
    scripts = folder / "venv" / "bin"
    run(sys.executable, "-m", "venv", folder / "venv")
    run(scripts / "pip", "install", "-c", CHECKOUT / "constraints.txt", source(folder))
    bot = await new_bot(scripts=scripts).start()
    player = await Player(discord).open()
    assert "Hint:" in (await player.click("Hint")).screen.text
    while player.screen.legal_arrow():
        await player.move()
    assert "Game over" in player.screen.text
    assert "Accuracy" in (await player.click("Review")).screen.text
    assert (await player.click("Replay")).message.files["replay.gif"].startswith(b"GIF89a")
    assert await bot.stop() == 0

    for arguments, extra in (
        (["demo"], "demo"),
        (["copy-database", "2048.db", "postgresql://127.0.0.1/x"], "postgres"),
    ):
        command = new_bot(scripts=scripts)
        assert await command.run(*arguments) == 1 and f'".[{extra}]"' in command.log


async def test_a_panel_runs_main_with_only_the_requirements(new_bot, discord, tmp_path):
    unpacked, scripts = unpack(tmp_path), tmp_path / "venv" / "bin"
    write_catalogue(tmp_path, "de", {"Undo": "Zurück"})
    run(sys.executable, "-m", "venv", scripts.parent)
    run(scripts / "pip", "install", "-r", tmp_path / "requirements.txt")
    assert run(scripts / "python", tmp_path / "main.py", "--version").strip() == VERSION

    bot = await new_bot(scripts=scripts, **unpacked, **web_on()).start()
    assert "Zurück" in (await Player(discord, 2, locale="de").open()).screen.buttons
    player = await Player(discord).open()
    assert "Hint:" in (await player.click("Hint")).screen.text and bot.workers
    link = await link_of(player)
    async with aiohttp.request("GET", link) as response:
        assert "<title>2048" in await response.text()
    async with page_at(link) as page:
        await page.move()
    assert (await player.open()).screen.moves == 1
    assert await bot.stop() == 0
