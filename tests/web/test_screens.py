"""The daily, duels, events and rankings on the web, and the rights that they need."""

import asyncio

import pytest
from playwright.async_api import expect

from bot.common.clock import DAY
from bot.game import guild_store
from tests.process.test_posts import submit_event
from tests.rig.arrange import LAST_MOVE, fill_scores, game_at, put_game
from tests.rig.player import Player
from tests.rig.process import until
from tests.rig.servers import MANAGE_SERVER, Server, server_routes
from tests.rig.web import link_of, page_at
from tests.web.playing import MIDDLE, PHONE, duel_between, pause, play_out, shows, tab

POST = "Post in #chat"


@pytest.fixture
def route_makers():
    return [server_routes]


@pytest.fixture(autouse=True)
def servers(discord):
    return [Server(discord, number) for number in range(2)]


@pytest.fixture
def server(servers):
    return servers[0]


@pytest.fixture
async def player(server, bot):
    return await server.member(1, MANAGE_SERVER).open()


async def test_each_screen_has_an_address_for_back_and_reload(at):
    game = game_at(MIDDLE)
    page = await at(game, **PHONE)
    await expect(page.locator("#about")).to_have_text("Scores go to: server0")
    await tab(page, "Daily")
    await expect(page.locator("#about")).to_contain_text("Deadline: in ")
    await tab(page, "Rankings")
    await page.get_by_label("Rankings").select_option("This week")
    await page.wait_for_url("**#rankings/week")
    await page.reload()
    await expect(page.get_by_label("Rankings")).to_have_value("This week")
    await page.go_back()
    await expect(page.get_by_label("Rankings")).to_have_value("Best score")
    await page.go_back()
    await expect(page.locator("#left")).to_have_text("100")
    await page.go_back()
    await shows(page, game)


async def test_theme_and_language_are_changed_here_for_chat_too(at, player):
    page = await at(game_at(MIDDLE))
    await tab(page, "Settings")
    await page.get_by_label("Theme").select_option("Theme: dark")
    await expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    await page.get_by_label("Language").select_option("Deutsch")
    await expect(page.get_by_role("heading", name="Einstellungen")).to_be_visible()
    assert "Neues Spiel" in (await player.open()).screen.buttons


async def test_share_copies_the_squares(link, open_page, player):
    async with page_at(link, route="daily") as hands:
        await play_out(hands)
    page = await open_page(await link_of(player), permissions=["clipboard-read"])
    await expect(page.locator("#moves")).to_have_text("0")
    await tab(page, "Daily")
    await pause(page)
    await page.get_by_role("button", name="Share").click()
    await expect(page.locator("#notice")).to_contain_text("Copied")
    copied = await page.evaluate("navigator.clipboard.readText()")
    heading, share, par, *rows = copied.splitlines()
    assert share.endswith("% of par") and f"{share}\n{par}" in hands.text
    assert heading.endswith(f"{hands.view['figures']['score']} points")
    assert [len(row) for row in rows] == [10] * 10


async def test_an_ending_has_the_top_five_and_ones_own_place(link, saves, slot, server, player):
    await fill_scores(saves, server.id, [(n, 5000 + n) for n in range(1, 9)])
    await put_game(saves, slot, game_at(LAST_MOVE, score=100))
    async with page_at(link) as page:
        await page.press("move", direction="left")
    (table,) = [block for block in page.blocks if "rows" in block]
    assert [row[0] for row in table["rows"]] == ["1", "2", "3", "4", "5", "9"]
    assert table["rows"][table["own"]][1] == player.name and "New game" in page.buttons


async def test_yesterdays_daily_does_not_pass_for_todays(link, saves):
    async with page_at(link, route="daily") as page:
        await page.move()
        await saves.fetch("UPDATE games SET closes_at = closes_at - ?1", DAY)
        await page.hear("view")
        assert "A new daily has opened" in page.text
        route = page.buttons["Play"]["route"]
        # Away from the game, as no real one changes its day while a page is reading it.
        await page.open("duels")
        await saves.fetch("UPDATE games SET scope = scope - 1 WHERE mode = 'daily'")
        await page.open(route)
        assert page.view["figures"]["left"] == "100" and not page.view["ending"]


async def test_a_daily_is_posted_once_where_the_player_began(link, server, player):
    player.channel_id = server.news_id
    await player.command("leaderboard")
    async with page_at(link, route="daily") as page:
        await play_out(page)
        assert "The next daily opens" in page.text and player.name in page.text
        for _ in range(2):
            await page.click(POST)
        await until(lambda: server.posts)
        assert "already shared" in await page.click(POST)
    (post,) = server.posts
    assert post.channel_id == server.play_id and player.name in post.screen.text


async def test_no_post_is_offered_or_made_outside_the_game_channels(link, server, saves):
    async def keep_to(channel_id):
        await saves.commit(
            guild_store.create(server.id, "en-US", 0),
            guild_store.change(server.id, game_channels=str(channel_id)),
        )

    await keep_to(server.play_id)
    async with page_at(link, route="daily") as page:
        await play_out(page)
        await keep_to(server.news_id)
        assert "keeps public games out of that channel" in await page.click(POST)
        await page.open("daily")
        assert "Share" in page.buttons and POST not in page.buttons
        assert "Par is worth 100" in (await page.open("rankings/league")).text
        assert "player1" in page.text
    assert server.posts == []


async def test_a_duel_from_its_offer_to_its_rematch(link, server, player):
    rival = await server.member(2).open()
    rival.name = "**<t:1:R>`x`"
    offer = (await rival.command("duel", opponent=player)).message
    async with page_at(link, route="duels") as page, page_at(await link_of(rival)) as other:
        assert "Waiting for your answer" in page.text and r"\*\*\<t\:1\:R\>" in page.text
        await page.click("Open")
        await other.open(page.screen["route"])
        assert list(other.buttons) == ["Duels", "Withdraw"]
        await page.click("Accept")
        assert "Deadline" in page.screen["about"][0]
        await until(lambda: "accepted" in offer.screen.text)
        await play_out(page)
        await play_out(await other.open(page.screen["route"]))
        await other.click("Rematch")
        assert "Withdraw" in other.buttons
        await until(lambda: any("do you accept" in post.screen.text for post in server.posts))
        assert "Recent results" in (await page.open("duels")).text and "a tie" in page.text
    (rematch,) = [post for post in server.posts if "do you accept" in post.screen.text]
    assert rematch.pings == {"parse": [], "users": [player.id]}
    assert "accepted" in (await player.click("Accept", rematch)).screen.text


async def test_nobody_opens_or_answers_a_duel_of_others(link, server, saves):
    await server.member(2).command("duel", opponent=server.member(3))
    ((duel_id,),) = await saves.fetch("SELECT id FROM duels")
    async with page_at(link, route=f"duels/{duel_id}") as page:
        assert "two other players" in page.text
        for action in ("accept", "decline", "rematch"):
            await page.send("act", action=action, value=str(duel_id))
            assert "two other players" in (await page.hear("notice"))["notice"]


async def test_an_event_is_played_while_it_runs(link, player):
    async with page_at(link, route="event") as page:
        assert page.screen["title"] == "No event is running"
        await submit_event(player, await (await player.open("event")).press("Start an event"))
        await page.send("ping")
        await page.hear("screen")
        assert page.view["tools"] == {"move": True, "restart": True}
        await play_out(page)
        assert player.name in page.text and "New game" in page.buttons


async def test_scores_go_to_the_server_that_is_chosen(link, servers, saves, slot):
    await servers[1].member(1).command("leaderboard")
    await put_game(saves, slot, game_at(MIDDLE))
    async with page_at(link, route="settings") as page:
        while "server1" not in page.buttons:
            await page.open("settings")
        await page.send("act", action="server", value="77")
        assert "cannot tell" in (await page.hear("notice"))["notice"]
        await page.click("server1")
        assert (await page.open("game")).screen["about"] == ["Scores go to: server1"]
        await page.press("move", direction="left")
    assert {row[0] for row in await saves.fetch("SELECT server_id FROM scores")} == {servers[1].id}


async def test_someone_who_has_left_sees_no_ranking_and_adds_no_score(
    link, server, player, saves, slot
):
    await fill_scores(saves, server.id, [(1, 5000)])
    await put_game(saves, slot, game_at(LAST_MOVE, score=100))
    server.left.add(player.id)
    async with page_at(link) as page:
        assert page.screen["about"] == ["Scores go to no server"]
        await page.press("move", direction="left")
        assert "5,000" not in page.text
        for route in ("rankings", "event"):
            assert "no server" in (await page.open(route)).text
    assert len(await saves.fetch("SELECT DISTINCT player_id FROM scores")) == 1


@pytest.mark.parametrize("how", ["timed_out", "muted"])
async def test_someone_who_cannot_write_posts_nothing(link, server, player, bot, saves, how):
    await server.member(2).command("duel", opponent=player)
    getattr(server, how).add(player.id)
    # It is told of the channel's overwrites as it starts.
    await bot.stop()
    await bot.start()
    async with page_at(link, route="daily") as page:
        await play_out(page)
        assert "You cannot write" in await page.click(POST)
        await (await page.open("duels")).click("Open")
        assert "You cannot write" in await page.click("Accept")
        assert player.name in (await page.open("rankings")).text
    assert not await saves.fetch("SELECT * FROM post_requests")


async def test_where_the_bot_is_no_member_a_server_lasts_a_day(discord, bot, saves):
    guest, rival = (Player(discord, number, guild_id=5 << 22) for number in (1, 2))
    await duel_between(await guest.open(), rival)
    async with page_at(await link_of(guest), route="daily") as page:
        await play_out(page)
        assert page.screen["about"][1] == r"Scores go to: The server with \#play"
        assert POST not in page.buttons and guest.name in (await page.open("rankings")).text
        await saves.fetch("UPDATE used_servers SET used_at = used_at - ?1", DAY)
        assert "no server" in (await page.open("rankings")).text
        await link_of(guest)
        assert guest.name in (await page.open("rankings")).text


async def test_a_ban_from_an_open_event_leaves_the_other_tabs(server, player):
    await submit_event(player, await (await player.open("event")).press("Start an event"))
    banned = await server.member(2).open()
    async with page_at(await link_of(banned), route="event") as page:
        question = (await player.command("moderate ban", player=banned)).message
        await player.click(question.screen.enabled[0], question)
        await page.hear("screen")
        assert "banned" in page.text and (await page.open("game")).view


async def test_after_a_restart_a_crowd_of_bookmarks_keeps_its_server(bot, server, saves):
    links = [await link_of(await server.member(number).open()) for number in range(2, 32)]
    await saves.fetch("UPDATE used_servers SET used_at = 0")

    async def about(link):
        async with page_at(link) as page:
            return page.screen["about"][0]

    assert set(await asyncio.gather(*map(about, links))) == {"Scores go to: server0"}
