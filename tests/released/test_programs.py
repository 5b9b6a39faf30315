"""Programs written against the release still work. Its own tests and extensions are such."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tests.released.conftest import CHECKOUT
from tests.rig.player import Player, shown
from tests.rig.process import until

OLD_TESTS = ("services/test_play.py", "services/test_duels.py", "unit/test_rules.py")


def test_the_releases_tests_of_rules_and_services_pass_on_todays_code(release, tmp_path):
    shutil.copytree(release / "tests", tmp_path / "tests")
    shutil.copy(release / "pyproject.toml", tmp_path)
    paths = [f"tests/{path}" for path in OLD_TESTS]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "--tb=short", "-k", "not postgres", *paths],
        cwd=tmp_path,
        env={"PATH": os.environ["PATH"], "PYTHONPATH": str(CHECKOUT)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr


async def finish(player):
    while "Result" not in player.screen.buttons:
        await player.type("asdw" * 10)


async def test_the_releases_extensions_run_on_todays_modules(release, new_bot, discord):
    program = Path(__file__).with_name("old_extensions.py")
    await new_bot(program=program, RELEASE=release).start()
    ada, ben = await Player(discord, 1).open(), Player(discord, 2)
    assert (await ada.move()).screen.moves == 1
    assert (await ada.click("Undo")).screen.moves == 0
    assert "Hint:" in (await ada.click("Hint")).screen.text
    assert "Start over" in (await ada.click("New game")).screen.buttons
    assert (await (await ben.open("coop")).move()).screen.moves == 1
    assert (await (await ben.open("daily")).move()).screen.moves == 1

    challenge = (await ada.command("duel", opponent=ben)).message
    await ben.click("Accept", challenge)
    for player in (ada, ben):
        player.message = (await player.click("Play", challenge)).message
        await finish(player)
    await until(lambda: "Rematch" in discord.posted[-1].screen.buttons)
    assert not discord.posted[-1].is_private
    again = await shown(await ada.press("Play", challenge))
    assert again.message.is_private and "Rematch" in again.screen.buttons

    for name, title in (("leaderboard", "Best"), ("stats", "record"), ("settings", "settings")):
        assert title in (await ada.command(name)).screen.text
    export = await ada.click("Download my data", (await ada.command("privacy")).message)
    assert "2048-data.json" in export.message.files
