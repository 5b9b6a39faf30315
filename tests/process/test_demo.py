"""The demo, played in Chromium."""

import os
import subprocess

import pytest
from playwright.sync_api import expect

from tests.rig.process import SCRIPTS


@pytest.fixture
def page(tmp_path, browser):
    with subprocess.Popen(
        [SCRIPTS / "2048-bot", "demo"],
        cwd=tmp_path,
        env={"PATH": os.environ["PATH"], "DATABASE_URL": "the-hosts-own.db"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as demo:
        try:
            assert demo.stdout.readline().startswith("Open this")
            url = demo.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            page = browser.new_page(viewport={"width": 1200, "height": 1000})
            page.goto(url)
            yield page
            page.close()
        finally:
            demo.terminate()
    assert demo.returncode == 0 and list(tmp_path.iterdir()) == []


def test_two_players_play_the_demo(page):
    chat = page.get_by_role("log")

    def press(label):
        chat.get_by_role("button", name=label, exact=True).click()

    picture = chat.get_by_role("img", name="Row 1")
    expect(picture).to_have_js_property("naturalWidth", 480)
    start = picture.get_attribute("alt")
    press("Hint")
    hint = chat.get_by_text("Hint: ").inner_text().split()[-1]
    arrow = {"left": "⬅️", "up": "⬆️", "down": "⬇️", "right": "➡️"}[hint]
    press(arrow)
    expect(chat).to_contain_text("Moves 1")
    press("Undo")
    expect(chat).to_contain_text("Move taken back")
    expect(picture).to_have_attribute("alt", start)

    page.get_by_label("Viewing as").select_option(label="Ben")
    expect(chat).to_contain_text("Ada's game")
    page.wait_for_timeout(500)
    press(arrow)
    expect(chat).to_contain_text("This game is someone else's")
    expect(picture).to_have_attribute("alt", start)
