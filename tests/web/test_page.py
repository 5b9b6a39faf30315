"""The page, played in Chromium by key, mouse and touch."""

import itertools
import json
import random

from playwright.async_api import expect

from bot.db.database import Statement
from bot.engine.board import SIZES, Board, Direction
from tests.rig.arrange import LAST_MOVE, game_at
from tests.web.playing import MIDDLE, PHONE, after, pause, press, shows, stroke, touch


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
    for key in ("n", "Tab", "Enter"):
        await page.keyboard.press(key)
    await expect(page.locator("#moves")).to_have_text("0")


async def test_no_stray_key_ends_a_game(at):
    game = after(game_at(MIDDLE), "L")
    page = await at(game)
    await page.get_by_role("button", name="New game").click()
    await pause(page)
    await page.get_by_role("button", name="Cancel").click()
    for key in ["Space"] * 4 + ["Enter"] * 4 + ["n", "Enter", "n", "Space", "Enter"]:
        await page.keyboard.press(key)
    await press(page, "D")
    await shows(page, after(game, "D"))


async def test_a_swipe_in_a_thumbs_arc_goes_where_it_ends(at):
    game = game_at(MIDDLE)
    page = await at(game, **PHONE)
    arc = [(0, 0), (1, -14), (5, -32), (16, -48), (40, -60), (80, -66), (140, -60)]
    await stroke(page, [(100 + x, 400 + y) for x, y in arc])
    await shows(page, after(game, "R"))


async def test_a_win_that_ends_the_game_says_both(at):
    page = await at(game_at("1024 1024 8 16/8 16 32 64/16 32 64 128/32 64 128 256"))
    await press(page, "R")
    await expect(page.get_by_role("heading", name="You win! Game over.")).to_be_focused()
    for key in ("Space", "Enter", "Escape"):
        await page.keyboard.press(key)
    await expect(page.get_by_role("heading", name="You win! Game over.")).to_be_visible()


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
    await page.get_by_role("button", name="Undo").click(force=True)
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
    await pause(page)
    await page.get_by_role("button", name="Undo").tap()
    await expect(over).to_be_hidden()
    await touch(page, "L")
    await expect(over).to_be_visible()
    await pause(page)
    await page.locator("#outcome").get_by_role("button", name="New game").tap()
    await expect(page.locator(".tile")).to_have_count(2)


async def test_the_fourth_hint_asks_first_and_no_slip_answers(at, saves):
    game = game_at(MIDDLE)
    page = await at(game, **PHONE)
    await saves.commit(Statement("UPDATE games SET hints = 3"))
    question, mark = page.get_by_role("dialog"), page.locator("#mark")
    await page.keyboard.press("h")
    await expect(question).to_contain_text("adds to no ranking")
    await page.keyboard.press("Enter")
    await press(page, "L")
    await shows(page, after(game, "L"))
    await expect(mark).to_have_text("Hint used · Ranked hints left: 0")

    await page.clock.run_for(1000)
    await page.get_by_role("button", name="Hint", exact=True).tap()
    await page.get_by_role("button", name="Hint anyway").tap()
    await expect(question).to_be_visible()
    await page.clock.run_for(1000)
    await page.get_by_role("button", name="Hint anyway").tap()
    await expect(mark).to_have_text("Hint used · No longer ranks: 4 hints")
    await expect(page.locator("#status")).to_contain_text("Hint")
    await page.keyboard.type("sh")
    await expect(mark).to_have_text("Hint used · No longer ranks: 5 hints")
