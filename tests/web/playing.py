"""Hands and eyes for the page in Chromium."""

import asyncio
import itertools

from playwright.async_api import expect

from bot.engine.board import Direction
from bot.render.text import describe
from tests.rig.player import PATIENCE

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
MIDDLE = "0 0 0 0/0 2 2 0/0 4 0 0/0 0 0 0"
WAYS = {"L": (-1, 0), "U": (0, -1), "D": (0, 1), "R": (1, 0)}
# The number on top at the centre of each cell, as an eye would read it.
READ_TILES = """(within) => [...document.querySelectorAll(`${within} .cell`)].map((cell) => {
    const { x, y, width } = cell.getBoundingClientRect();
    const face = document.elementsFromPoint(x + width / 2, y + width / 2)
        .find((found) => found.matches(".face"));
    return Number(face?.textContent ?? 0);
})"""
MISFITS = """async () => {
    await document.fonts.ready;
    const all = (selector) => [...document.querySelectorAll(selector)]
        .filter((part) => part.checkVisibility());
    const box = (part) => part.getBoundingClientRect();
    const shapes = `#game > *, #analysis > *, #tabs a, button, select, table, p, dd, dt,
        #board .face, .cover > *`;
    const outside = all(shapes).filter((part) => {
        const { x, y, right, bottom } = box(part);
        if (part.parentElement.closest(".scrolls")) return x < 0 || right > innerWidth;
        const isCut = part.scrollWidth > part.clientWidth + 1;
        return isCut || x < 0 || y < 0 || right > innerWidth || bottom > innerHeight;
    });
    const overfull = all("#title, #tabs a, #tools button, #figures > div, #analysis button")
        .filter((part) => part.scrollHeight > part.clientHeight + 1);
    const parts = all("nav, header, #figures, #tools, #rivals, #frame, #lines, #arrows, #outcome");
    const overlapping = parts.filter((one) => parts.some((other) => {
        const [a, b] = [box(one), box(other)];
        return one !== other && a.x < b.right && b.x < a.right && a.y < b.bottom && b.y < a.bottom;
    }));
    const small = all("#game:not(.ended) #board")
        .filter((part) => box(part).width < 0.55 * Math.min(innerWidth, innerHeight));
    return [...outside, ...overfull, ...overlapping, ...small]
        .map((part) => `${innerWidth} by ${innerHeight}: ${part.outerHTML.slice(0, 200)}`);
}"""


async def misfits(page, screen, *others):
    """Whatever is cut off, overlaps or is too small on this screen, either way up."""
    found = []
    for width, height in (*others, screen[::-1], screen):
        await page.set_viewport_size({"width": width, "height": height})
        found += await page.evaluate(MISFITS)
    return found


async def pause(page):
    """For long enough that the next tap is not the second half of a double one."""
    await page.clock.run_for(500)


async def tab(page, name):
    await page.get_by_role("link", name=name).click()
    await expect(page.get_by_role("link", name=name)).to_have_attribute("aria-current", "page")
    await pause(page)


async def has_tiles(page, board, within="#board"):
    wanted = list(itertools.chain(*board.rows))
    async with asyncio.timeout(PATIENCE):
        while await page.evaluate(READ_TILES, within) != wanted:
            await asyncio.sleep(0.02)


async def shows(page, game):
    alt = describe(game.board, game.score)
    await expect(page.locator("#board")).to_have_attribute("aria-label", alt)
    await has_tiles(page, game.board)


async def duel_between(player, rival):
    """An accepted duel's card."""
    offer = (await player.command("duel", opponent=rival)).message
    await rival.click("Accept", offer)
    return offer


async def play_out(page):
    """For a page with no browser."""
    while not page.view["ending"]:
        await page.move()


async def press(page, letters):
    for letter in letters:
        await page.keyboard.press(f"Arrow{Direction(letter).word.title()}")


async def stroke(page, points):
    session = await page.context.new_cdp_session(page)
    for number, (x, y) in enumerate(points):
        event = {"type": "touchMove" if number else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        await session.send("Input.dispatchTouchEvent", event)
    await session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


async def touch(page, letter, x=180, y=300, reach=120):
    across, down = WAYS[letter]
    await stroke(page, [(x + across * far, y + down * far) for far in (0, reach / 2, reach)])


def after(game, letters):
    for letter in letters:
        game = game.move(Direction(letter))
    return game
