"""The demo, played in Chromium."""

import os
import re
import subprocess
import time

import pytest
from playwright.sync_api import expect

from bot.features.sessions.service import LINK_MINUTES
from tests.rig.process import SCRIPTS


@pytest.fixture
def links(tmp_path):
    """To the chat, and to the web board."""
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
            chat, _, board = (demo.stdout.readline().strip() for _ in range(3))
            assert chat.startswith("http://127.0.0.1:") and board.startswith("http://127.0.0.1:")
            yield chat, board
        finally:
            demo.terminate()
    assert demo.returncode == 0 and list(tmp_path.iterdir()) == []


@pytest.fixture
def page(links, browser):
    with browser.new_page(viewport={"width": 1366, "height": 680}) as page:
        page.goto(links[0])
        yield page


def type_command(page, command):
    page.get_by_role("textbox", name="Message").press_sequentially(command)
    page.get_by_role("option", name=command).click()
    page.get_by_role("button", name="Send").click()


def test_the_demos_web_board_is_the_game_in_its_chat(page, links, browser):
    chat = page.get_by_role("log")
    start = chat.get_by_role("img", name="Row 1").last.get_attribute("alt")
    with browser.new_page() as board:
        board.goto(links[1])
        expect(board.locator("#board")).to_have_attribute("aria-label", start)
        board.keyboard.press("h")
        expect(board.locator("#status")).to_contain_text("Hint: ")
        hint = board.locator("#status").inner_text().split()[-1]
        board.keyboard.press(f"Arrow{hint.title()}")
        expect(board.locator("#moves")).to_have_text("91")
    expect(chat).to_contain_text("Moves 91")
    chat.get_by_role("button", name="Keys & swipe").click()
    link = chat.get_by_role("link", name="Open the board").get_attribute("href")
    # Chat's time, the web board's and the real one agree.
    for made in (link, links[1]):
        assert 0 < int(made.split(".")[-2]) - time.time() <= LINK_MINUTES * 60
    page.goto(link)
    expect(page.locator("#moves")).to_have_text("91")


def test_two_players_play_the_demo(page):
    chat = page.get_by_role("log")

    def press(label):
        chat.get_by_role("button", name=label, exact=True).click()

    picture = chat.get_by_role("img", name="Row 1").last
    expect(picture).to_have_js_property("naturalWidth", 480)
    for shown in (picture, chat.get_by_role("button", name="⬇️"), chat.get_by_text("Things to try")):
        expect(shown).to_be_in_viewport(ratio=0.99)
    for text in ("Daily results", "Ada, do you accept?", "Bots' cup", "Best score"):
        expect(chat).to_contain_text(text)
    start = picture.get_attribute("alt")
    press("Hint")
    hint = chat.get_by_text("Hint: ").inner_text().split()[-1]
    arrow = {"left": "⬅️", "up": "⬆️", "down": "⬇️", "right": "➡️"}[hint]
    press(arrow)
    expect(chat).to_contain_text("Moves 91")
    press("Undo")
    expect(chat).to_contain_text("Move taken back")
    expect(picture).to_have_attribute("alt", start)

    page.get_by_label("Viewing as").select_option(label="Ben")
    expect(chat).to_contain_text("Ada's game")
    page.wait_for_timeout(500)
    press(arrow)
    expect(chat).to_contain_text("This game is someone else's")
    expect(picture).to_have_attribute("alt", start)


def test_a_manager_crowns_a_bot_and_races_them_all(page):
    chat = page.get_by_role("log")
    type_command(page, "/setup")
    expect(chat.get_by_role("button", name="Champion")).to_be_in_viewport()
    for label in ("Champion", "Create a role"):
        chat.get_by_role("button", name=label, exact=True).click()
    expect(chat).to_contain_text(re.compile("won last week, and is about to|holds @2048 Champion"))
    type_command(page, "/race")
    expect(chat).to_contain_text("Racers: 5 of 25")
    chat.get_by_role("button", name="Start", exact=True).click()
    expect(chat.get_by_role("article").last).to_contain_text("Moves 0")
    expect(chat).to_contain_text(re.compile(r"🤖 Quick bot · \d+ · tile"))
