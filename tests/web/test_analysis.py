"""The analysis board: who may open a game, and stepping through it in Chromium."""

import re

import pytest
from playwright.async_api import expect

from bot.engine.game import Game
from bot.game.models import GameSlot
from bot.game.modes import Mode
from bot.i18n.language import languages
from tests.rig.arrange import SEED, put_game, saved_at, solo, wander
from tests.rig.coaching import recorded, reviewed
from tests.rig.player import Player
from tests.rig.process import until
from tests.rig.tables import dump
from tests.rig.web import LINK, board_of, link_of, page_at
from tests.web.playing import (
    PHONE,
    duel_between,
    has_tiles,
    misfits,
    pause,
    play_out,
    stroke,
    touch,
)

LOST = wander(Game.new(SEED), 10_000)
POSITIONS = list(recorded(LOST).positions())
MINE = ".side:first-child"


async def is_at(page, n, positions=POSITIONS):
    await expect(page.locator("#position")).to_contain_text(f"Move {n + 1} of")
    await expect(page.locator("#position")).to_contain_text(f" {positions[n].tally:,}")
    await has_tiles(page, positions[n].board, MINE)


@pytest.fixture
async def review(at):
    page = await at(LOST, **PHONE)
    await page.get_by_role("button", name="Review").tap()
    await expect(page.locator("#summary")).to_contain_text("Accuracy")
    await pause(page)
    return page


async def test_every_way_of_stepping_works_with_no_connection(review, relay):
    page = review
    relay.to_bot.clear()
    relay.cut()
    await expect(page.locator("#notice")).to_contain_text("Connection lost")
    await is_at(page, 0)
    for key in ("ArrowLeft", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        await page.keyboard.press(key)
    await is_at(page, 2)
    await touch(page, "R", y=200)
    await page.get_by_role("button", name="Next move").dblclick()
    await page.get_by_role("button", name="Previous move").tap()
    await is_at(page, 4)

    await page.get_by_role("button", name="Speed").tap()
    await page.get_by_role("button", name="Play or pause").tap()
    await page.clock.run_for(1000)
    await page.get_by_role("button", name="Play or pause").tap()
    await page.clock.run_for(1000)
    await is_at(page, 7)
    assert re.search(r"#review/\d+/8$", page.url)

    box = await page.locator("#graph").bounding_box()
    along = [(box["x"] + box["width"] * n / LOST.moves, box["y"] + 9) for n in (5, 30, 60)]
    await stroke(page, along)
    await is_at(page, 60)
    await page.keyboard.press("End")
    await has_tiles(page, LOST.board, MINE)
    await page.keyboard.press("Home")
    await is_at(page, 0)


async def test_a_mistake_has_its_address_its_worths_and_its_reason(review, open_page):
    page, verdict = review, reviewed(LOST)
    first = next(grade for grade in verdict.grades if grade.is_mistake)
    await page.get_by_role("button", name="Next mistake").tap()
    await is_at(page, first.index)
    await pause(page)
    fatal = verdict.fatal
    page = await open_page(re.sub(r"\d+$", str(fatal.index + 1), page.url), beside=page)
    await is_at(page, fatal.index)
    played, better = fatal.played.word.title(), fatal.better.word.title()
    risks = f"{fatal.proof.worse}% with {played}, and {fatal.proof.better}% with {better}."
    await expect(page.locator("#verdict")).to_contain_text(risks)
    await expect(page.locator("#summary")).to_contain_text(f"lost at move {fatal.index + 1}")
    for way, worth in fatal.worths.items():
        label = await page.locator(f"#options [aria-label^={way.word.title()}]").inner_text()
        _, shown, risk = label.split("\n")
        assert int(shown.replace(",", "")) == pytest.approx(worth, abs=60)
        assert risk == f"Risk {fatal.risks[way]}%"
    await expect(page.locator("#options .played")).to_have_attribute(
        "aria-label", re.compile(played)
    )
    for screen in ((360, 640), (300, 640), (768, 1024), (720, 1280)):
        assert await misfits(page, screen, (568, 260)) == []


async def test_practice_has_verdicts_outlasts_a_lost_connection_and_saves_nothing(
    review, relay, saves
):
    page, before = review, await dump(saves)
    await page.keyboard.press("ArrowRight")
    await page.get_by_role("button", name="Play from here").dblclick()
    await expect(page.locator("#practice-note:visible")).to_contain_text("Practice from move 2")
    relay.to_browser.clear()
    for key in ("ArrowLeft", "ArrowDown", "ArrowRight", "ArrowUp") * 3:
        await page.keyboard.press(key)
    relay.cut()
    relay.to_browser.set()
    await page.clock.resume()
    await expect(page.locator("#verdict")).to_contain_text("You played")
    # Each move that changes the board adds a tile, and at least every other one does.
    await page.wait_for_function(
        """() => [...document.querySelectorAll("#sides .tile:not(.spent)")]
            .reduce((sum, tile) => sum + Number(tile.textContent), 0) >= 18"""
    )
    await page.keyboard.press("Escape")
    await is_at(page, 1)
    after = await dump(saves)
    assert all(after[table] == before[table] for table in ("games", "moves", "scores"))


async def test_another_size_is_stepped_through_from_chat_with_no_grades(player, saves, open_page):
    await player.command("2048", size=3)
    game = wander(Game.new(SEED, 3), 10_000)
    await put_game(saves, solo(player.id), game)
    card = (await player.command("review")).message
    offer = await player.click("Move by move", card)
    assert offer.message.is_private
    page = await open_page(offer.screen.buttons[LINK]["url"])
    await is_at(page, 0, positions := list(recorded(game).positions()))
    await page.keyboard.press("ArrowRight")
    await is_at(page, 1, positions)
    await expect(page.locator("#ways button:visible")).to_have_count(0)
    await expect(page.locator("#options")).not_to_contain_text("Risk")


async def test_a_duel_opens_once_closed_beside_the_opponents_and_for_nobody_else(
    discord, player, saves, open_page
):
    rival, stranger = await Player(discord, 2).open(), await Player(discord, 3).open()
    rival.name = "W" * 32
    offer = await duel_between(player, rival)
    boards = [(await each.click("Play", offer)).message for each in (player, rival)]
    ((duel_id,),) = await saves.fetch("SELECT id FROM duels")
    slots = [GameSlot(Mode.DUEL, each.id, duel_id) for each in (player, rival)]
    mine, theirs = [(await saved_at(saves, slot)).id for slot in slots]
    link = await link_of(player, boards[0])
    async with page_at(await link_of(player, boards[0])) as first:
        await play_out(first)
        assert "Review" not in first.buttons
        assert "Others can still play it" in (await first.open("review")).text and not first.buttons
        for route in (mine, f"duel/{duel_id}", theirs):
            assert (await first.open(f"review/{route}")).screen["analysis"] is None
        await first.send("practise", move=1, salt=1, letters="L")
        assert "ranks" not in await first.hear("practised")
    async with page_at(await link_of(rival, boards[1])) as second:
        await play_out(second)
        last = board_of(second.view)
        await second.click("Review")
        games = [(await saved_at(saves, slot)).game for slot in slots]
        assert games[0].seed.hex() not in str(second.screen)
        assert (await second.open(f"review/{mine}/7")).screen["route"] == f"review/{theirs}/7"
    async with page_at(await link_of(stranger)) as third:
        assert "not one of your games" in (await third.open(f"review/{mine}")).text

    page = await open_page(link, **PHONE)
    await expect(page.locator("#outcome")).to_be_visible()
    await page.get_by_role("link", name="Past games").tap()
    await expect(page.locator("#sheet-title")).to_have_text("Past games")
    await pause(page)
    await page.get_by_role("button", name="Review").tap()
    await expect(page.locator(".side")).to_have_count(2)
    await page.keyboard.press("End")
    await has_tiles(page, games[0].board, MINE)
    await has_tiles(page, last, ".side + .side")
    lead = games[0].tally - games[1].tally
    await expect(page.locator("#lead")).to_have_text(f"{lead:+}" if lead else "0")
    assert await misfits(page, (360, 640)) == []


async def test_it_fits_a_phone_in_each_language(review, player):
    page, settings = review, (await player.command("settings")).message
    await page.clock.resume()
    await page.keyboard.press("ArrowRight")
    for code, language in languages().items():
        await player.pick(language.name, settings)
        await expect(page.locator("html")).to_have_attribute("lang", code)
        await expect(page.locator("#options")).to_contain_text("%")
        await expect(page.locator("#analysis")).not_to_contain_text("undefined")
        assert await misfits(page, (360, 640)) == [], code
    await has_tiles(page, POSITIONS[1].board, MINE)


async def test_a_tab_that_is_pressed_before_the_review_comes_is_where_the_page_ends(at, relay):
    page = await at(LOST)
    asked = relay.bytes_to_bot
    relay.to_browser.clear()
    await page.get_by_role("button", name="Review").click()
    await page.get_by_role("link", name="Duels").click()
    await until(lambda: relay.bytes_to_bot > asked)
    relay.to_bot.clear()
    relay.to_browser.set()
    await is_at(page, 0)
    await pause(page)
    relay.to_bot.set()
    await expect(page.locator("#sheet-title")).to_have_text("Duels")
    assert page.url.endswith("#duels")
