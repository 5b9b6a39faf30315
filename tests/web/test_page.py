"""The page, played in Chromium."""

import asyncio
import hmac
import itertools
import json
import random
import signal

import pytest
from playwright.async_api import expect

from bot.engine.board import SIZES, Board, Direction
from bot.engine.game import Game
from bot.records import ThemeName
from bot.render.themes import THEMES
from tests.rig.arrange import LAST_MOVE, SEED, game_at, saved_at, seat_game
from tests.rig.player import PATIENCE, Player
from tests.rig.web import link_of, page_at
from tests.web.playing import PHONE, has_tiles, misfits, play_out, press, shows, touch

MIDDLE = "0 0 0 0/0 2 2 0/0 4 0 0/0 0 0 0"


@pytest.fixture
def at(visit, link, saves, seat):
    async def at(game, **options):
        await seat_game(saves, seat, game)
        page = await visit(link, **options)
        await shows(page, game)
        return page

    return at


def after(game, letters):
    for letter in letters:
        game = game.move(Direction(letter))
    return game


async def has_saved(saves, seat, moves):
    async with asyncio.timeout(PATIENCE):
        while (await saved_at(saves, seat)).game.moves != moves:
            await asyncio.sleep(0.02)


async def test_the_pages_slide_is_the_engines(at):
    rng = random.Random(2048)
    lines = [Board(bytes(line) * 4) for line in itertools.product(range(4), repeat=4)]
    boards = [
        Board(bytes(rng.choices([0, 1, 1, 2, 3, 40], k=size * size)))
        for size in SIZES
        for _ in range(100)
    ]
    cases = list(itertools.product(lines + boards, Direction))
    page = await at(game_at(MIDDLE))
    slid = await page.evaluate(
        """async (cases) => {
            const { slide } = await import(document.querySelector("[href$='rules.js']").href);
            return JSON.stringify(JSON.parse(cases).map((given) => slide(...given)));
        }""",
        json.dumps([(list(board.ranks), direction.word) for board, direction in cases]),
    )
    for (board, direction), found in zip(cases, json.loads(slid), strict=True):
        assert bytes(found["ranks"]) == board.slide(direction).board.ranks
        arrived = [0] * len(board.ranks)
        for path in found["paths"]:
            arrived[path["to"]] += 1 << board.ranks[path["from"]]
        assert arrived == list(itertools.chain(*board.slide(direction).board.rows))


async def test_keys_mouse_and_buttons_on_a_desktop(at):
    game = game_at(MIDDLE)
    page = await at(game)
    await press(page, "LD")
    await page.keyboard.type("dwAs")
    # The key where W is, on a French keyboard and on a Russian one.
    for key in "zц":
        await page.dispatch_event("body", "keydown", {"key": key, "code": "KeyW"})
    await page.keyboard.press("Control+a")
    await page.mouse.move(500, 300)
    await page.mouse.down()
    await page.mouse.move(600, 310, steps=4)
    await page.mouse.up()
    await page.get_by_role("button", name="Down").click()
    await shows(page, game := after(game, "LDRULDUURD"))
    await page.keyboard.press("u")
    await shows(page, game.undo())
    await page.keyboard.press("h")
    await expect(page.locator("#status")).to_contain_text("Hint")
    await page.keyboard.press("n")
    await page.keyboard.press("Enter")
    await expect(page.locator("#moves")).to_have_text("0")


async def test_swipes_and_taps_on_a_phone(at):
    game = game_at(MIDDLE)
    page = await at(game, **PHONE)
    await page.evaluate("window.isSamePage = true")
    for letter in "LDRU":
        await touch(page, letter)
    await touch(page, "D", y=20, reach=400)
    await touch(page, "L", reach=20)
    undo = await page.get_by_role("button", name="Undo").bounding_box()
    await touch(page, "R", undo["x"] + 5, undo["y"] + 20, reach=60)
    await page.get_by_role("button", name="Up").tap()
    await shows(page, after(game, "LDRUDLRU"))
    assert await page.evaluate("[isSamePage, scrollX, scrollY]") == [True, 0, 0]


async def test_a_double_tap_on_new_game_ends_nothing_and_a_size_can_be_chosen(at):
    game = after(game_at(MIDDLE), "L")
    page = await at(game, **PHONE)
    await page.get_by_role("button", name="New game").tap()
    await page.get_by_role("button", name="Start").tap()
    await expect(page.get_by_role("dialog")).to_contain_text("End this game")
    await page.clock.run_for(1000)
    await page.get_by_text("5×5").tap()
    await page.get_by_role("button", name="Start").tap()
    await expect(page.locator(".cell")).to_have_count(25)


async def test_a_held_enter_opens_the_question_and_does_not_answer_it(at):
    game = game_at(MIDDLE)
    page = await at(game)
    await page.get_by_role("button", name="New game").focus()
    for _ in range(3):
        await page.keyboard.down("Enter")
    await page.keyboard.up("Enter")
    await page.keyboard.press("Escape")
    await press(page, "L")
    await shows(page, after(game, "L"))


async def test_the_question_goes_when_its_game_or_its_connection_does(at, player, relay):
    page = await at(after(game_at(LAST_MOVE), "L"))
    question = page.get_by_role("dialog")
    await page.keyboard.press("n")
    await expect(question).to_contain_text("New game")
    await (await player.open()).click("New game")
    await expect(question).to_be_hidden()
    await page.keyboard.press("n")
    await expect(question).to_contain_text("End this game")
    relay.cut()
    await expect(question).to_be_hidden()


async def test_an_unsteady_press_on_a_buttons_label_is_no_swipe(at):
    game = game_at(MIDDLE)
    page = await at(after(game, "L"))
    label = await page.get_by_text("Undo").bounding_box()
    await page.mouse.move(label["x"] + 2, label["y"] + 5)
    await page.mouse.down()
    await page.mouse.move(label["x"] + 14, label["y"] + 5)
    await page.mouse.up()
    await shows(page, game)


async def test_the_slide_starts_before_the_answer_and_later_keys_do_not_wait(
    at, relay, saves, seat
):
    game = game_at(MIDDLE)
    page = await at(game)
    relay.to_browser.clear()
    await press(page, "LDRU")
    await has_tiles(page, game.board.slide(Direction.LEFT).board)
    await has_saved(saves, seat, 4)
    relay.to_browser.set()
    await shows(page, after(game, "LDRU"))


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


async def test_a_win_waits_for_the_player_and_leaves_a_mark(at):
    game = game_at("1024 1024 0 0/0 0 0 0/0 0 0 0/0 0 0 0")
    page = await at(game)
    await press(page, "L")
    await expect(page.get_by_role("heading", name="You win!")).to_be_visible()
    await press(page, "D")
    await expect(page.get_by_role("button", name="Keep playing")).to_be_focused()
    await page.keyboard.press("Enter")
    await press(page, "R")
    await shows(page, after(game, "LR"))
    await expect(page.locator("#outcome")).to_be_hidden()
    await expect(page.locator("#game")).to_have_class("won")


async def test_an_early_enter_after_a_win_does_not_press_the_last_button_used(at):
    game = game_at("1024 1024 0 0/0 0 0 0/0 0 0 0/0 0 0 0")
    page = await at(game)
    await page.locator("#outcome").evaluate("cover => cover.style.animationPlayState = 'paused'")
    await page.get_by_role("button", name="Undo").focus()
    await press(page, "L")
    await shows(page, after(game, "L"))
    await page.keyboard.press("Enter")
    await page.keyboard.press("Escape")
    await press(page, "R")
    await shows(page, after(game, "LR"))


async def test_game_over_can_be_undone_or_followed_by_a_new_game(at):
    game = game_at(LAST_MOVE)
    page = await at(game, **PHONE)
    over = page.get_by_role("heading", name="Game over")
    await touch(page, "L")
    await expect(over).to_be_visible()
    await page.get_by_role("button", name="Undo").tap()
    await expect(over).to_be_hidden()
    await touch(page, "L")
    await page.locator("#outcome").get_by_role("button", name="New game").tap()
    await expect(page.locator(".tile")).to_have_count(2)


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


@pytest.mark.parametrize(("lost", "played"), [("to_bot", ""), ("to_browser", "LD")])
async def test_moves_cut_off_on_the_way_count_once_or_not_at_all(
    at, relay, saves, seat, lost, played
):
    game = game_at(MIDDLE)
    page = await at(game)
    getattr(relay, lost).clear()
    await press(page, "LD")
    await has_saved(saves, seat, len(played))
    # Nothing tells the page. It has to notice the silence.
    await page.clock.run_for(5000)
    await expect(page.get_by_role("alert")).to_contain_text("Connection lost")
    relay.cut()
    getattr(relay, lost).set()
    await page.clock.resume()
    await expect(page.locator("#trouble")).to_be_hidden()
    await shows(page, after(game, played))
    await press(page, "U")
    await shows(page, game := after(game, played + "U"))
    assert (await saved_at(saves, seat)).game.moves == game.moves


async def test_a_place_that_went_while_the_page_was_away_is_not_shown(at, relay, saves):
    page = await at(game_at(MIDDLE))
    await press(page, "L")
    await expect(page.locator("#place")).to_have_text("#1")
    relay.cut()
    await expect(page.get_by_role("alert")).to_contain_text("Connection lost")
    await saves.fetch("DELETE FROM scores")
    await page.clock.resume()
    await expect(page.locator("#place")).to_be_hidden()


async def test_a_quick_player_gets_past_a_move_made_elsewhere(at, visit, link, relay, player):
    game = game_at(MIDDLE)
    page, other = await at(game), await visit(link, **PHONE)
    await shows(other, game)
    relay.to_browser.clear()
    await (await player.open()).click(player.screen.arrow(Direction.DOWN))
    await press(page, "LRLR")
    relay.to_browser.set()
    await expect(page.locator("#status")).to_contain_text("did not count")
    await press(page, "U")
    for screen in (page, other):
        await shows(screen, after(game, "DU"))


async def test_forged_and_expired_links_say_how_to_get_another(visit, link, saves):
    site, _, token = link.partition("#")
    sitting, expiry, signature = token.split(".")
    ((secret,),) = await saves.fetch("SELECT value FROM meta WHERE name = 'web_secret'")
    old = f"{sitting}.{int(expiry) - 15 * 60 - 1}"
    expired = f"{old}.{hmac.digest(bytes.fromhex(secret), old.encode(), 'sha256')[:16].hex()}"
    forged = f"{sitting}.{int(expiry) + 1}.{signature}"
    for fragment, why in [(forged, "not valid"), ("", "incomplete"), (expired, "has expired")]:
        page = await visit(f"{site}#{fragment}", **PHONE)
        await expect(page.get_by_role("alert")).to_contain_text(why)
        await expect(page.get_by_role("alert")).to_contain_text("press Keys & swipe")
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


@pytest.mark.parametrize("size", [SIZES[0], SIZES[-1]])
async def test_it_fits_every_screen_either_way_up(at, size):
    board = Board(bytes(range(17, 17 - size, -1)) * size)
    page = await at(Game(SEED, board, board, score=3_932_100))
    phones = [(360, 640), (360, 560), (300, 640), (412, 915)]
    for screen in [*phones, (768, 1024), (700, 740), (1080, 1920)]:
        assert await misfits(page, screen) == []


async def test_the_widest_name_fits_a_duels_ending(discord, player, visit):
    rival = Player(discord, 2)
    rival.name = "W" * 32
    offer = (await player.command("duel", opponent=rival)).message
    await rival.click("Accept", offer)
    link = await link_of(player, (await player.click("Play", offer)).message)
    async with page_at(link) as hands:
        await play_out(hands)
    page = await visit(link, **PHONE)
    await expect(page.locator("#outcome-text")).to_contain_text(rival.name)
    assert await misfits(page, (360, 640)) == []


async def test_it_has_the_pictures_colours_and_font(at, player):
    page = await at(game_at(MIDDLE))
    settings = (await player.command("settings")).message
    for name in (ThemeName.DARK, ThemeName.CLASSIC):
        await player.pick(name, settings)
        four = page.locator(".face", has_text="4")
        await expect(four).to_have_css("background-color", f"rgb{THEMES[name].fills[2]}")
    assert await page.evaluate("document.fonts.ready.then(([font]) => font.status)") == "loaded"
