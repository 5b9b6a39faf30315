"""Watching a game that is played on the web, and showing a win."""

import pytest
from playwright.async_api import expect

from tests.rig.arrange import LAST_MOVE, game_at, put_game
from tests.rig.process import until
from tests.rig.servers import Server, server_routes
from tests.rig.web import link_of, page_at, watch_link, watching
from tests.web.playing import MIDDLE, PHONE, after, has_tiles, press

WINNING = "1024 1024 0 0/0 0 0 0/0 0 0 0/0 0 0 0"


@pytest.fixture
def route_makers():
    return [server_routes]


@pytest.fixture(autouse=True)
def server(discord):
    return Server(discord)


@pytest.fixture
async def player(server, bot):
    return await server.member(1).open()


async def test_a_watcher_sees_moves_makes_none_and_is_counted(at, open_page, server, player):
    game = game_at(MIDDLE)
    page = await at(game)
    await press(page, "L")
    watcher = await open_page(await watch_link(server.member(2), player.message), **PHONE)
    await has_tiles(watcher, after(game, "L").board, "#players")
    await expect(page.locator("#watchers")).to_have_text("Watching: 1")
    await press(watcher, "U")
    await press(page, "D")
    await has_tiles(watcher, after(game, "LD").board, "#players")
    assert await watcher.evaluate("localStorage.length") == 0
    await player.pick("Watchers: off", (await player.command("settings")).message)
    await expect(watcher.get_by_role("alert")).to_contain_text("not open to watchers")
    await expect(watcher.locator("#players")).to_be_hidden()
    await expect(page.locator("#watchers")).to_be_empty()


async def test_a_link_shows_one_game_until_it_ends_and_does_nothing_else(
    link, server, player, saves, slot
):
    async with page_at(link) as page:
        await page.move()
        address = await watch_link(server.member(2), player.message)
        site, _, route = address.partition("#")
        async with page_at(address, key=route, route=route) as stranger:
            assert stranger.greeting["type"] == "goodbye"
        for forged in (route.replace("/g", "/r"), route.replace("/g1", "/g2"), "watch"):
            async with watching(f"{site}#{forged}") as refused:
                assert refused.greeting["type"] == "goodbye"
        async with watching(address) as watcher:
            await watcher.send("restart", size=4, seen=page.view["stamp"])
            await watcher.hear("pong")
            await put_game(saves, slot, game := game_at(LAST_MOVE))
            await page.hear("view")
            await page.press("move", direction="left")
            assert (await watcher.hear("goodbye"))["retry"] == "over"
            assert watcher.live["players"][0]["ranks"] == page.view["ranks"]
            assert game.seed.hex() not in str(watcher.live)
        await page.press("restart", size=4)
    async with watching(address) as late:
        assert "This is over" in late.greeting["text"]


async def test_a_game_that_turns_private_loses_its_watchers(link, server, player):
    async with page_at(link) as page:
        await page.move()
        public = player.message
        async with watching(await watch_link(server.member(2), public)) as watcher:
            await player.open(private=True)
            assert (await watcher.hear("goodbye"))["retry"] == "never"
        assert "not open" in (await server.member(2).click("Watch", public)).screen.text


@pytest.mark.parametrize("opening", [{"private": True}, {"command": "daily"}])
async def test_a_private_game_or_a_daily_has_no_watch_button(player, opening):
    await player.open(**opening)
    async with page_at(await link_of(player)) as page:
        await page.move()
        await until(lambda: player.screen.board == page.board)
    assert "Watch" not in player.screen.buttons


async def test_a_win_is_shown_to_the_channel_once(link, server, player, saves, slot):
    await put_game(saves, slot, game_at(WINNING))
    ((game_id,),) = await saves.fetch("SELECT id FROM games")

    async def show():
        await page.send("act", action="show", value=str(game_id))
        return (await page.hear("notice"))["notice"]

    async with page_at(link) as page:
        assert "did not count" in await show()
        await page.press("move", direction="left")
        assert page.view["win"][0]["buttons"][0]["label"] == "Show the channel"
        assert "in a moment" in await show() and "already" in await show()
        await until(lambda: server.posts)
        await page.press("undo")
        await page.press("move", direction="left")
        assert page.view["win"] == [] and "already" in await show()
    (post,) = server.posts
    assert f"**{player.name}** made 2048" in post.screen.text and post.files
