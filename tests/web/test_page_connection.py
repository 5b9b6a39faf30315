"""The page in Chromium, getting and keeping its connection to the game."""

import asyncio
import hmac
import signal
import sqlite3
from contextlib import closing

import pytest
from playwright.async_api import expect

from bot.engine.board import Direction
from tests.rig.arrange import game_at, saved_at
from tests.rig.player import PATIENCE, Player
from tests.rig.web import link_of
from tests.web.playing import (
    MIDDLE,
    PHONE,
    after,
    has_tiles,
    press,
    shows,
)


async def until_true(question):
    async with asyncio.timeout(PATIENCE):
        while not await question():
            await asyncio.sleep(0.02)


async def has_saved(saves, slot, moves):
    sql = "SELECT 1 FROM games WHERE player_id = ?1 AND live = 1 AND moves = ?2"
    await until_true(lambda: saves.fetch(sql, slot.player_id, moves))


async def mend(page, relay):
    relay.cut()
    relay.to_bot.set()
    relay.to_browser.set()
    await page.clock.resume()
    await expect(page.locator("#trouble")).to_be_hidden()


async def test_the_slide_starts_before_the_answer_and_later_keys_do_not_wait(
    at, relay, saves, slot
):
    game = game_at(MIDDLE)
    page = await at(game)
    relay.to_browser.clear()
    await press(page, "LDRU")
    await has_tiles(page, game.board.slide(Direction.LEFT).board)
    await has_saved(saves, slot, 4)
    relay.to_browser.set()
    await shows(page, after(game, "LDRU"))


async def test_it_survives_a_kill_and_a_reload(at, bot, link):
    game = game_at(MIDDLE)
    page = await at(game)
    assert link.rpartition(".")[2] not in await page.evaluate("location.href")
    await press(page, "LD")
    await shows(page, game := after(game, "LD"))
    await bot.stop(signal.SIGKILL)
    await expect(page.get_by_role("alert")).to_contain_text("Connection lost")
    await press(page, "UU")
    await bot.start()
    await page.clock.resume()
    await expect(page.locator("#trouble")).to_be_hidden()
    await press(page, "R")
    await shows(page, game := after(game, "R"))
    await page.reload()
    await shows(page, game)


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(("lost", "saved"), [("to_bot", 0), ("to_browser", 2)])
async def test_moves_cut_off_on_the_way_are_played_exactly_once(
    at, bot, relay, saves, slot, lost, saved, restarts
):
    game = game_at(MIDDLE)
    page = await at(game)
    getattr(relay, lost).clear()
    await press(page, "LD")
    await has_saved(saves, slot, saved)
    relay.to_bot.clear()
    await press(page, "RU")
    # Nothing tells the page. It has to notice the silence.
    await page.clock.run_for(5000)
    await expect(page.get_by_role("alert")).to_contain_text("Moves waiting to be sent: 4")
    if restarts:
        await bot.stop(signal.SIGKILL)
        await bot.start()
    await mend(page, relay)
    await shows(page, after(game, "LDRU"))
    await press(page, "L")
    await shows(page, game := after(game, "LDRUL"))
    assert (await saved_at(saves, slot)).game.moves == game.moves


async def test_a_move_and_its_undo_are_not_played_again(at, relay, saves, slot):
    game = game_at(MIDDLE)
    page = await at(game)
    relay.to_browser.clear()
    await page.keyboard.type("au")
    await until_true(lambda: saves.fetch("SELECT 1 FROM games WHERE undos = 1"))
    await page.clock.run_for(5000)
    await mend(page, relay)
    await press(page, "D")
    await shows(page, after(game, "D"))
    assert (await saved_at(saves, slot)).undos == 1


async def test_a_win_whose_answer_was_lost_is_still_shown(at, relay, saves, slot):
    page = await at(game_at("1024 1024 0 0/0 0 0 0/0 0 0 0/0 0 0 0"))
    relay.to_browser.clear()
    await press(page, "L")
    await has_saved(saves, slot, 1)
    await mend(page, relay)
    await expect(page.get_by_role("heading", name="You win!")).to_be_visible()


async def test_the_page_says_how_many_did_not_count(at, relay, saves, slot, player):
    game = game_at(MIDDLE)
    page = await at(game)
    relay.to_browser.clear()
    await press(page, "L")
    await has_saved(saves, slot, 1)
    relay.to_bot.clear()
    await press(page, "RUR")
    await (await player.open()).click(player.screen.arrow(Direction.DOWN))
    await page.clock.run_for(5000)
    await mend(page, relay)
    await expect(page.locator("#notice")).to_contain_text("did not count: 3")
    await shows(page, after(game, "LD"))


async def test_keys_past_the_limit_leave_no_gap(at, relay, saves, slot):
    game = game_at("2 0 0 0 0 0/" + "0 0 0 0 0 0/" * 4 + "0 0 0 0 0 2")
    page = await at(game)
    relay.to_browser.clear()
    await press(page, "LDRU" * 17)
    await expect(page.locator("#notice")).to_contain_text("No more keys count")
    relay.to_browser.set()
    await expect(page.locator("#notice")).to_be_hidden()
    await shows(page, after(game, "LDRU" * 15))


async def test_a_locked_database_is_named_and_the_move_is_kept(at, path):
    game = game_at(MIDDLE)
    page = await at(game)
    await page.clock.resume()
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        await press(page, "L")
        await expect(page.get_by_role("alert")).to_contain_text("cannot reach its saved games")
    await shows(page, after(game, "L"))


async def test_a_place_that_went_while_the_page_was_away_is_not_shown(at, relay, saves):
    page = await at(game_at(MIDDLE))
    await press(page, "L")
    await expect(page.locator("#place")).to_have_text("#1")
    relay.cut()
    await expect(page.get_by_role("alert")).to_contain_text("Connection lost")
    await saves.fetch("DELETE FROM scores")
    await page.clock.resume()
    await expect(page.locator("#place")).to_be_hidden()


async def test_a_quick_player_gets_past_a_move_made_elsewhere(at, open_page, link, relay, player):
    game = game_at(MIDDLE)
    page = await at(game)
    other = await open_page(link, beside=page)
    await shows(other, game)
    relay.to_browser.clear()
    await (await player.open()).click(player.screen.arrow(Direction.DOWN))
    await press(page, "LRLR")
    relay.to_browser.set()
    await expect(page.locator("#notice")).to_contain_text("did not count: 4")
    await press(page, "U")
    for screen in (page, other):
        await shows(screen, after(game, "DU"))


async def test_forged_and_expired_links_say_how_to_get_another(open_page, link, saves):
    site, _, token = link.partition("#")
    session, expiry, signature = token.split(".")
    ((secret,),) = await saves.fetch("SELECT value FROM meta WHERE name = 'web_secret'")
    old = f"{session}.{int(expiry) - 15 * 60 - 1}"
    expired = f"{old}.{hmac.digest(bytes.fromhex(secret), old.encode(), 'sha256')[:16].hex()}"
    forged = f"{session}.{int(expiry) + 1}.{signature}"
    for fragment, why in [(forged, "not valid"), ("", "not signed in"), (expired, "has expired")]:
        page = await open_page(f"{site}#{fragment}", **PHONE)
        await expect(page.get_by_role("alert")).to_contain_text(why)
        await expect(page.get_by_role("alert")).to_contain_text("type /2048")
        await expect(page.locator(".tile")).to_have_count(0)


async def test_another_players_link_in_the_same_tab_opens_their_game_with_their_name_as_text(
    at, discord
):
    page = await at(game_at(MIDDLE))
    other = Player(discord, 2)
    other.name = "<img src=x onerror=alert(1)>"
    await other.open()
    await page.goto(await link_of(other))
    await expect(page.locator("#title")).to_contain_text(other.name)
    await has_tiles(page, other.screen.board)
