"""Playing over the WebSocket, beside chat."""

import asyncio
import json
import signal

import psutil

from bot.engine.board import Direction
from bot.game.models import GameSlot
from bot.game.modes import Mode
from tests.rig.arrange import LAST_MOVE, fill_scores, game_at, put_game, saved_at
from tests.rig.player import SERVER_ID, Player
from tests.rig.web import BUTTON, LINK, board_of, link_of, page_at, web_on
from tests.web.playing import duel_between, play_out

ROUND = [Direction(letter) for letter in "LDRU"]
ROOMY = "2 0 0 0 0 0/" + "0 0 0 0 0 0/" * 4 + "0 0 0 0 0 2"


async def test_with_no_settings_there_is_no_port_and_no_button(discord, new_bot):
    bot = await new_bot().start()
    player = await Player(discord).open()
    assert BUTTON not in player.screen.buttons
    assert psutil.CONN_LISTEN not in [port.status for port in bot.stats.net_connections()]


async def test_the_link_is_private_and_opens_that_very_game(discord, bot, player):
    await player.move()
    answer = await player.click(BUTTON)
    link = answer.screen.buttons[LINK]["url"]
    assert answer.message.is_private
    async with page_at(link) as page:
        assert page.view["alt"] == player.screen.alts[0] and page.board == player.screen.board
        await page.move()
    public = [message.payload for message in discord.posted if not message.is_private]
    for secret in (link, page.key):
        assert secret.rpartition(".")[2] not in bot.log + json.dumps(public)


async def test_only_its_owner_gets_a_boards_link(discord, player):
    answer = await Player(discord, 2).click(BUTTON, player.message)
    assert "someone else's" in answer.screen.text and not answer.screen.buttons
    assert BUTTON not in (await player.command("coop")).screen.buttons


async def test_the_old_message_of_an_ended_daily_shows_the_result_and_gives_no_link(player):
    await player.open("daily")
    async with page_at(await link_of(player)) as page:
        await play_out(page)
    answer = await player.click(BUTTON)
    assert answer.message.is_private and answer.screen.board == page.board
    assert "Share" in answer.screen.buttons and LINK not in answer.screen.buttons


async def test_a_link_plays_no_other_players_game(discord, player, link):
    other = await Player(discord, 2).open()
    await other.move()
    theirs = (await link_of(other)).partition("#")[2].split(".")
    _, *signed = link.partition("#")[2].split(".")
    async with page_at(link.partition("#")[0] + "#" + ".".join([theirs[0], *signed])) as page:
        assert "not valid" in page.greeting["text"] and page.greeting["retry"] == "never"
    async with page_at(link) as page:
        direction = next(page.board.legal_moves()).word
        await page.press("move", direction=direction, player_id=other.id, slot=["solo", other.id])
    assert (await other.open()).screen.moves == 1 == (await player.open()).screen.moves


async def test_moves_sent_without_waiting_are_played_in_order(link, saves, slot):
    game = game_at(ROOMY)
    await put_game(saves, slot, game)
    async with page_at(link) as page:
        await page.send("move", direction="left", seen=page.view["stamp"])
        for direction in (ROUND * 8)[1:]:
            await page.send("move", direction=direction.word)
        for direction in ROUND * 8:
            game = game.move(direction)
            answer = await page.hear("answer")
            assert board_of(answer["view"]) == game.board
            assert game.seed.hex() not in json.dumps(answer)
    assert (await saved_at(saves, slot)).game.board == game.board


async def test_a_move_on_an_old_board_is_dropped_with_those_on_top_of_it(player, link):
    async with page_at(link) as page:
        old = page.view["stamp"]
        await player.move()
        await page.send("move", direction="left", seen=old)
        for direction in ROUND:
            await page.send("move", direction=direction.word)
        answers = [await page.hear("answer") for _ in range(5)]
        assert all(answer["dropped"] for answer in answers)
        assert "did not count" in answers[0]["notice"] and page.board == player.screen.board
        assert not (await page.move())["dropped"]


async def test_pages_follow_each_other_chat_and_the_theme(player, link):
    async with page_at(link) as phone, page_at(link) as desktop:
        await phone.move()
        await desktop.hear("view")
        assert desktop.board == phone.board
        await (await player.open()).move()
        while phone.board != player.screen.board:
            await phone.hear("view")
        await player.pick("dark", (await player.command("settings")).message)
        while phone.screen["theme"] != "dark":
            await phone.hear("screen")


async def test_undo_hint_and_a_new_size(link):
    async with page_at(link) as page:
        start = page.board
        assert page.view["tools"] == {"move": True, "undo": False, "hint": True, "restart": True}
        assert page.view["mark"] == "Unassisted · Ranked hints left: 3"
        await page.press("hint")
        assert page.view["mark"] == "Hint used · Ranked hints left: 2"
        await page.press("move", direction=page.view["hint"])
        assert page.board != start and page.view["hint"] is None
        await page.press("undo")
        assert page.board == start
        await page.press("restart", size=8)
        assert page.board.size == 8


async def test_a_score_is_ranked_in_the_links_server(player, link, saves, slot):
    await fill_scores(saves, SERVER_ID, [(1, 5000), (2, 50)])
    await put_game(saves, slot, game_at("64 64 0 0/0 0 0 0/0 0 0 0/0 0 0 0"))
    async with page_at(link) as page:
        await page.press("move", direction="left")
        assert page.view["gained"] == "+128" and "made 128" in page.view["said"]
        while not page.place:
            await page.hear("place")
        assert page.place == "#2"
    assert player.name in (await player.command("leaderboard")).screen.text


async def test_game_over(link, saves, slot):
    await put_game(saves, slot, game_at(LAST_MOVE))
    async with page_at(link) as page:
        await page.press("move", direction="left")
        assert "Game over" in page.view["ending"]["heading"]
        assert page.view["tools"] == {"move": False, "undo": True, "hint": False, "restart": True}


async def test_a_daily_keeps_its_rules(player):
    await player.open("daily")
    async with page_at(await link_of(player)) as page:
        start = page.board
        assert page.view["tools"] == {"move": True} and "empty cell" in page.view["status"]
        left = int(page.view["figures"]["left"])
        await page.move()
        points = len(page.board.empty_cells)
        assert page.view["gained"] == f"+{points}" and f"Points {points}" in page.view["said"]
        assert page.view["figures"]["score"] == str(points)
        assert page.view["figures"]["left"] == str(left - 1)
        moved = page.board
        for kind in ("undo", "hint", "restart"):
            await page.press(kind, size=4)
            assert page.board == moved != start and page.view["hint"] is None
        await play_out(page)
        assert page.view["tools"] == {"move": False}


async def test_both_sides_of_a_duel_are_told_its_result(discord, player):
    rival = Player(discord, 2)
    offer = await duel_between(player, rival)
    links = [
        await link_of(one, (await one.click("Play", offer)).message) for one in (player, rival)
    ]
    async with page_at(links[0]) as first, page_at(links[1]) as second:
        await play_out(first)
        assert f"Waiting for **{rival.name}**" in first.text
        await play_out(second)
        await first.send("ping")
        await first.hear("view")
    verdicts = {page.text.splitlines()[0] for page in (first, second)}
    # They made the same moves on the same tiles.
    assert verdicts == {"It is a tie."}


async def test_a_challenge_that_closes_closes_on_the_page(player, saves):
    await player.open("daily")
    async with page_at(await link_of(player)) as page:
        await saves.fetch("UPDATE games SET closes_at = 1 WHERE mode = ?1", Mode.DAILY)
        await page.hear("view")
        assert page.view["ending"] and not page.view["tools"]["move"]


async def test_erasing_ends_the_page_its_key_and_its_link(player, link):
    async with page_at(link) as page:
        card = (await player.command("privacy")).message
        await player.click("Erase everything", (await player.click("Erase my data", card)).message)
        assert (await page.hear("goodbye"))["retry"] == "never"
    await player.open()
    async with page_at(link, key=page.key) as again:
        assert again.greeting["retry"] == "never"


async def test_a_damaged_game_is_named(link, saves):
    await saves.fetch("UPDATE games SET state = x'00'")
    async with page_at(link) as page:
        assert "damaged" in page.text


async def test_stopping_tells_open_pages_to_come_back(bot, link):
    async with page_at(link) as page:
        stopping = asyncio.create_task(bot.stop())
        assert (await page.hear("goodbye"))["retry"] == "soon"
    assert await stopping == 0


async def test_a_busy_port_is_named(new_bot, relay):
    bot = new_bot(**web_on(relay.port))
    assert await bot.run() == 1 and "WEB_PORT" in bot.log


async def test_two_processes_cannot_fork_a_game(discord, new_bot, address, database):
    sites = [web_on(), web_on()]
    first = await new_bot(DATABASE_URL=address, **sites[0]).start()
    player = await Player(discord).open(size=8)
    link = await link_of(player)
    await new_bot(DATABASE_URL=address, **sites[1]).start()
    elsewhere = link.replace(sites[0]["PUBLIC_URL"], sites[1]["PUBLIC_URL"])
    confirmed = []

    async def play(page):
        for _ in range(25):
            if not (await page.move())["dropped"]:
                confirmed.append(page.view["figures"]["moves"])

    async with page_at(link) as one, page_at(elsewhere) as other:
        await asyncio.gather(play(one), play(other))
        await first.stop(signal.SIGKILL)
        game = (await saved_at(database, GameSlot(Mode.SOLO, player.id))).game
        assert sorted(map(int, confirmed)) == list(range(1, game.moves + 1))
        while other.board != game.board:
            await other.hear("view")
