"""Remake the docs' pictures by playing the demo in Chromium: `python -m docs.pictures`.

It needs the `test` extra.
"""

import re
import subprocess
import sys
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import expect

from bot.engine.board import Board
from bot.host.sample_server import choose_move
from bot.render.lettering import FONT
from cogs._board.pad import ARROWS
from tests.rig.browser import PATIENCE_MS, chromium

FOLDER = Path(__file__).parent
PHONE, DESKTOP = {"width": 360, "height": 640}, {"width": 1100, "height": 640}
MOVES = 12
# For each frame of a move: how far its slide has got, and how long it is shown, in milliseconds.
FRAMES = [(35, 50), (70, 50), (1000, 500)]
PANEL_HEIGHT, CAPTION_HEIGHT, GAP = 480, 36, 14
BACKGROUND, INK = "#323339", "#f2f3f5"
# The board at its own size, and none of simcord's controls.
CHAT_STYLE = """
.gallery-image { height: auto !important }
[role=toolbar] { display: none }
"""


@contextmanager
def demo_links():
    command = [sys.executable, "-m", "bot", "demo"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            yield [demo.stdout.readline().strip() for _ in range(4)][1::2]
        finally:
            demo.terminate()


def shot(target):
    return Image.open(BytesIO(target.screenshot())).convert("RGB")


def next_move(description):
    rows = re.findall(r"Row \d: ([^.]+)", description.replace("empty", "0"))
    return choose_move(Board.from_rows([map(int, row.split(",")) for row in rows]), slips=0)


def film_chat(page):
    card = page.locator(".component-container").filter(has_text="Type moves")
    picture, frames = card.get_by_role("img", name="Row 1"), []
    for _ in range(MOVES // 2):
        expect(picture).to_have_js_property("naturalWidth", 480)
        before = picture.get_attribute("alt")
        page.mouse.move(0, 0)
        frames += [shot(card)] * 2 * len(FRAMES)
        card.get_by_role("button", name=ARROWS[next_move(before)]).click()
        expect(picture).not_to_have_attribute("alt", before)
    return frames


def press_key(page):
    board = page.locator("#board")
    before, moves = board.get_attribute("aria-label"), page.locator("#moves").text_content()
    page.keyboard.press(f"Arrow{next_move(before).word.title()}")
    expect(page.locator("#moves")).not_to_have_text(moves)
    expect(board).not_to_have_attribute("aria-label", before)


def film_web(page):
    """The slides are stepped through, so that the frames are the same on a slow machine."""
    session, frames = page.context.new_cdp_session(page), []
    session.send("Animation.setPlaybackRate", {"playbackRate": 0})
    for _ in range(MOVES):
        press_key(page)
        for moment, _ in FRAMES:
            page.evaluate("t => document.getAnimations().forEach(a => a.currentTime = t)", moment)
            frames.append(shot(page))
    session.send("Animation.setPlaybackRate", {"playbackRate": 1})
    return frames


def choose_theme(page, theme):
    page.get_by_role("link", name="Settings").click()
    page.get_by_label("Theme").select_option(f"Theme: {theme}")
    expect(page.locator("html")).to_have_attribute("data-theme", theme)
    page.get_by_role("link", name="Game", exact=True).click()
    expect(page.locator("#board")).to_be_visible()
    page.wait_for_timeout(2000)


def dark_desktop(page):
    page.set_viewport_size(DESKTOP)
    choose_theme(page, "dark")
    picture = shot(page)
    choose_theme(page, "classic")
    page.set_viewport_size(PHONE)
    return picture


def join_race(chat, page):
    chat.get_by_role("textbox", name="Message").press_sequentially("/race")
    chat.get_by_role("option", name="/race").click()
    chat.get_by_role("button", name="Send").click()
    expect(chat.get_by_role("log")).to_contain_text("Racers: 5")
    for label in ("My board", "Start"):
        # The page takes a quicker click for the second half of a double tap.
        page.get_by_role("button", name=label).click(delay=1000)
    expect(page.locator("#clock")).to_be_visible()
    for _ in range(25):
        press_key(page)
        page.wait_for_timeout(500)


def side_by_side(pictures, background, top=0, margin=0):
    width = sum(picture.width + GAP for picture in pictures) - GAP + 2 * margin
    sheet, left = Image.new("RGB", (width, top + pictures[0].height + margin), background), margin
    for picture in pictures:
        sheet.paste(picture, (left, top))
        left += picture.width + GAP
    return sheet


def captioned(panels):
    scaled = [
        each.resize((each.width * PANEL_HEIGHT // each.height, PANEL_HEIGHT), Image.LANCZOS)
        for each in panels.values()
    ]
    sheet, left = side_by_side(scaled, BACKGROUND, CAPTION_HEIGHT, GAP), GAP
    font = ImageFont.truetype(BytesIO(FONT.read_bytes()), 18)
    for caption, panel in zip(panels, scaled, strict=True):
        middle = (left + panel.width // 2, CAPTION_HEIGHT // 2)
        ImageDraw.Draw(sheet).text(middle, caption, INK, font, anchor="mm")
        left += panel.width + GAP
    return sheet


def save_animation(films, name):
    moments = zip(*films.values(), strict=True)
    frames = [captioned(dict(zip(films, moment, strict=True))) for moment in moments]
    # With one palette and no dithering, a frame holds only what has changed.
    palette = side_by_side(frames[::7], BACKGROUND).quantize(255, Image.Quantize.MAXCOVERAGE, 5)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    times = [shown for _, shown in FRAMES] * MOVES
    first.save(FOLDER / name, save_all=True, append_images=rest, duration=times, loop=0)


def save(picture, name):
    picture.quantize(255, Image.Quantize.MAXCOVERAGE, 5).save(FOLDER / name, optimize=True)


def main():
    with demo_links() as (chat_link, web_link), chromium() as browser:
        tall = {"width": 410, "height": 1200}
        chat = browser.new_page(viewport=tall, device_scale_factor=2, bypass_csp=True)
        web = browser.new_page(viewport=PHONE, has_touch=True)
        for page, link in ((chat, chat_link), (web, web_link)):
            page.set_default_timeout(PATIENCE_MS)
            page.goto(link)
        chat.add_style_tag(content=CHAT_STYLE)
        films = {"In chat": film_chat(chat)}
        save(films["In chat"][-1], "screenshot.png")
        expect(web.locator("#moves")).to_have_text(str(90 + MOVES // 2))
        films["With keys or swipes"] = film_web(web)
        save(side_by_side([shot(web), dark_desktop(web)], "white"), "web.png")
        join_race(chat, web)
        films["In a live race"] = film_web(web)
        save_animation(films, "play.gif")


if __name__ == "__main__":
    main()
