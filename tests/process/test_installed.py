"""The bot as a host gets it: installed outside the checkout, with nothing but what it declares."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.rig.player import Player
from tests.rig.programs import skip_without

CHECKOUT = Path(__file__).parents[2]


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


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
    run(scripts / "pip", "install", "-c", CHECKOUT / "requirements.txt", source(folder))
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
