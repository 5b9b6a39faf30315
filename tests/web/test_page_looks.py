"""How the page looks in Chromium: its motion, fit and colours."""

import pytest
from playwright.async_api import expect

from bot.engine.board import SIZES, Board
from bot.engine.game import Game
from bot.render.themes import THEMES, ThemeName
from tests.rig.arrange import SEED, game_at
from tests.rig.player import Player
from tests.rig.web import link_of, page_at
from tests.web.playing import MIDDLE, PHONE, after, duel_between, misfits, play_out, press, shows


@pytest.mark.parametrize("reduced_motion", ["no-preference", "reduce"])
async def test_tiles_slide_pop_and_appear_unless_motion_is_reduced(at, reduced_motion):
    game = game_at(MIDDLE)
    page = await at(game, reduced_motion=reduced_motion)
    await page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.moved = new Set();
        Element.prototype.animate = function (frames, timing) {
            if (timing.duration) moved.add(timing.id ?? this.className);
            return animate.call(this, frames, timing);
        };
    }""")
    await press(page, "L")
    await shows(page, after(game, "L"))
    moved = set(await page.evaluate("[...moved]"))
    assert moved == (set() if reduced_motion == "reduce" else {"tile", "pop", "appear", "gain"})
    await expect(page.locator("[aria-live] > :last-child")).to_contain_text("Left: made 4.")
    await expect(page.locator(".tile")).to_have_count(3)


@pytest.mark.parametrize("size", [SIZES[0], SIZES[-1]])
async def test_it_fits_every_screen_either_way_up(at, size):
    board = Board(bytes(range(17, 17 - size, -1)) * size)
    page = await at(Game(SEED, board, board, score=3_932_100))
    phones = [(360, 640), (360, 560), (300, 640), (412, 915)]
    for screen in [*phones, (768, 1024), (700, 740), (1080, 1920)]:
        assert await misfits(page, screen) == []


async def test_the_widest_name_fits_a_duels_ending(discord, player, open_page):
    rival = Player(discord, 2)
    rival.name = "W" * 32
    offer = await duel_between(player, rival)
    board = (await player.click("Play", offer)).message
    links = [await link_of(player, board) for _ in range(2)]
    async with page_at(links[0]) as hands:
        await play_out(hands)
    page = await open_page(links[1], **PHONE)
    await expect(page.locator("#outcome")).to_contain_text(rival.name)
    assert await misfits(page, (360, 640)) == []


async def test_it_has_the_pictures_colours_and_font(at, player):
    page = await at(game_at(MIDDLE))
    settings = (await player.command("settings")).message
    for name in (ThemeName.DARK, ThemeName.CLASSIC):
        await player.pick(name, settings)
        four = page.locator(".face", has_text="4")
        await expect(four).to_have_css("background-color", f"rgb{THEMES[name].fills[2]}")
    assert await page.evaluate("document.fonts.ready.then(([font]) => font.status)") == "loaded"
