"""Racing on the web, beside chat."""

import signal

import pytest
from playwright.async_api import expect

from tests.process.test_races import race_id_of
from tests.rig.arrange import LAST_MOVE, saved_at
from tests.rig.process import until
from tests.rig.races import near_the_finish, race_slot, set_board
from tests.rig.servers import Server, server_routes
from tests.rig.web import link_of, page_at, watch_link, watching
from tests.web.playing import PHONE, has_tiles, misfits, pause, press


@pytest.fixture
def route_makers():
    return [server_routes]


@pytest.fixture(autouse=True)
def server(discord):
    return Server(discord)


async def test_two_racers_and_a_watcher_across_a_kill(bot, server, open_page, saves):
    ada, ben = [await server.member(number).open() for number in (1, 2)]
    pages = one, two = [await open_page(await link_of(each), **PHONE) for each in (ada, ben)]
    card = (await ada.command("race", goal="to-256")).message
    slots = [race_slot(each.id, race_id_of(card)) for each in (ada, ben)]
    watcher = await open_page(await watch_link(server.member(3), card))
    for page, label in ((two, "Race to 256 · Join"), (one, "My board"), (one, "Start")):
        await expect(page.get_by_role("button", name=label)).to_be_visible()
        await pause(page)
        await page.get_by_role("button", name=label).tap()
    await expect(watcher.locator("#race-status")).to_contain_text("!")
    await expect(watcher.locator(".tile")).to_have_count(0)
    for page in pages:
        await expect(page.locator("#clock")).to_be_visible()
    await expect(one.locator("#watchers")).to_have_text("Watching: 1")
    assert await misfits(one, (360, 640), (568, 260)) == []
    assert (await one.locator("#board").bounding_box())["width"] >= 300

    await press(one, "LD")
    await expect(one.locator("#moves")).not_to_have_text("0")
    await bot.stop(signal.SIGKILL)
    await bot.start()
    for page in (*pages, watcher):
        await page.clock.resume()
        await expect(page.locator("#trouble")).to_be_hidden()
    game = (await saved_at(saves, slots[0])).game
    assert game.moves
    await has_tiles(two, game.board, "#rivals")

    await set_board(saves, slots[1], LAST_MOVE)
    await has_tiles(two, (await saved_at(saves, slots[1])).game.board)
    await press(two, "L")
    await expect(two.get_by_role("button", name="Again")).to_be_visible()
    await pause(two)
    await two.get_by_role("button", name="Again").tap()
    await expect(two.locator("#board .tile")).to_have_count(2)

    for page, slot in zip(pages, slots, strict=True):
        await near_the_finish(saves, slot)
        await has_tiles(page, (await saved_at(saves, slot)).game.board)
        await press(page, "L")
        await expect(page.locator("#blocks")).to_contain_text("Your time")
        await expect(page.locator("#players .board:visible")).to_have_count(2)
    for page in (*pages, watcher):
        await expect(page.locator("#race-status")).to_contain_text(f"{ada.name} wins")
    await until(lambda: f"🥇 {ada.name}" in card.screen.text)

    await expect(two.get_by_role("button", name="Review")).to_be_visible()


async def test_boards_are_secret_before_the_start_for_points_and_where_a_racer_says_so(bot, server):
    ada, ben = server.member(1), server.member(2)
    await ben.pick("Watchers: off", (await ben.command("settings")).message)
    for goal, seen in (("clear-board", set()), ("to-256", {ada.name})):
        card = (await ada.command("race", goal=goal)).message
        closed = (await ben.click("Join", card)).message
        async with (
            page_at(await link_of(ben, closed)) as racer,
            watching(await watch_link(ada, card)) as watcher,
        ):
            ada.message = (await ada.click("Start", card)).message
            while not (await watcher.hear("live"))["opensAt"]:
                assert not any(each["ranks"] for each in watcher.live["players"])
            await until(lambda: ada.screen.legal_arrow())
            await ada.move()
            while not racer.view:
                await racer.hear("screen")
            assert racer.view["tools"] == {"move": True}
            await racer.move()
            await until(lambda board=closed: board.screen.moves == 1)
            while "–" in str(watcher.live) or " 0 moves" in str(watcher.live):
                await watcher.hear("live")
            assert {each["name"] for each in watcher.live["players"] if each["ranks"]} == seen
        ada.channel_id = ben.channel_id = server.news_id


async def test_a_race_is_joined_only_by_those_who_could_in_chat(bot, server):
    ada, ben = [await server.member(number).open() for number in (1, 2)]
    race_id = str(race_id_of((await ada.command("race")).message))
    server.timed_out.add(ben.id)
    async with page_at(await link_of(ben), route=f"race/{race_id}") as page:
        assert "from its card" in page.text
        for action, refusal in (("join", "You cannot write"), ("start", "Only the player")):
            await page.send("act", action=action, value=race_id)
            assert refusal in (await page.hear("notice"))["notice"]
