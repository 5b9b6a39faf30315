"""What people were in the middle of when the host upgraded.

Each scene runs up to its `yield` under a release, and from there under today's code.
"""

import asyncio
import itertools
import re
from functools import partial

from bot.engine.board import Direction
from bot.game.requests import STAMPS
from tests.process.test_erasing import about_to_erase
from tests.process.test_posts import submit_event
from tests.rig.arrange import LAST_MOVE, game_at
from tests.rig.player import Channel, acknowledged, shown
from tests.rig.process import until
from tests.rig.servers import MANAGE_SERVER
from tests.rig.web import connected, link_of, page_at

STYLES = ("Board: picture", "Board: text", "screen readers")
LARGE_TILES = "131072 16384 1024 4/0 0 0 2/0 0 0 0/0 0 0 2"
WIDE = "/".join(["2048 4 0 0 0 0 0 2"] + ["0 0 0 0 0 0 0 0"] * 7)


async def choose(player, label):
    await player.pick(label, (await player.command("settings")).message)


async def redraw_if_from_1_0(player, label=None):
    """Such a board does not say which position it shows, so its first click moves nothing."""
    if player.message.payload["components"][0]["id"] in STAMPS:
        return False
    screen = player.screen
    arrows = map(screen.arrow, Direction)
    label = label or next(arrow for arrow in arrows if arrow in screen.enabled)
    assert "Old board updated" in (await player.click(label)).screen.text
    assert player.screen.moves == screen.moves
    # Any sooner, the next click would be the second half of a double tap.
    await asyncio.sleep(0.6)
    return True


async def board_button(player, _, *, style, label, rows=LARGE_TILES):
    await choose(player, style)
    await (await player.open()).click(player.screen.arrow(Direction.LEFT))
    game = game_at(rows, score=5000).move(Direction.LEFT)
    yield
    await redraw_if_from_1_0(player)
    if label == "➡️":
        screen = (await player.click(player.screen.arrow(Direction.RIGHT))).screen
    elif label == "Type moves":
        screen = (await player.type("d")).screen
    else:
        screen = (await player.click(label)).screen
    if label == "Hint":
        assert "Hint:" in screen.text
    elif label == "New game":
        assert "Start over" in screen.buttons
    else:
        game = game.undo() if label == "Undo" else game.move(Direction.RIGHT)
    assert (screen.moves, screen.score) == (game.moves, game.score)
    assert style == "Board: text" or screen.board == game.board
    assert bool(screen.alts) == (style == "Board: picture")


async def outdated_board(player, _, *, style):
    await choose(player, style)
    old = (await player.open()).message
    await (await player.open()).click(player.screen.arrow(Direction.LEFT))
    yield
    assert (await player.click(old.screen.arrow(Direction.LEFT), old)).screen.moves == 1


async def open_box(player, _):
    modal = await acknowledged(await (await player.open()).press("Type moves"))
    yield
    await redraw_if_from_1_0(player)
    assert (await shown(await player.submit(modal, moves="ad"))).screen.moves == 2


async def confirmation(player, _, *, answer, moves):
    await (await player.open()).move()
    await player.click("New game")
    yield
    if answer == "Start over" and await redraw_if_from_1_0(player, answer):
        await player.click("New game")
    screen = (await player.click(answer)).screen
    assert screen.moves == moves and screen.legal_arrow()


async def finished_game(player, _):
    await player.open()
    while player.screen.legal_arrow():
        await player.move()
    score = player.screen.score
    yield
    assert f"{score:,}" in (await player.command("stats")).screen.text
    await redraw_if_from_1_0(player, "New game")
    screen = (await player.click("New game")).screen
    assert (screen.moves, screen.best) == (0, score)


async def shared_board(player, other):
    await (await player.open("coop")).move()
    other.message = player.message
    yield
    await redraw_if_from_1_0(other)
    assert (await other.move()).screen.moves == 2


async def daily_under_way(player, other):
    start = (await player.open("daily")).screen.board
    await player.move()
    yield
    await redraw_if_from_1_0(player)
    assert (await player.move()).screen.moves == 2
    # The upgrade does not change the day's tiles for those who come later.
    assert (await other.open("daily")).screen.board == start


async def play_out(player):
    while player.screen.legal_arrow():
        await player.type("asdw" * 10)


async def finished_daily(player, _):
    await play_out(await player.open("daily"))
    tally = re.search(r"### \w+ ([\d,]+)", player.screen.text)[1]
    yield
    assert tally in (await player.click("Share")).screen.text


async def offered_duel(player, other, *, answer):
    offer = (await player.command("duel", opponent=other)).message
    yield
    assert ("Play" in (await other.click(answer, offer)).screen.buttons) == (answer == "Accept")


async def duel_under_way(player, other):
    offer = (await player.command("duel", opponent=other)).message
    await other.click("Accept", offer)
    player.message = (await player.click("Play", offer)).message
    start = player.screen.board
    await player.move()
    yield
    await redraw_if_from_1_0(player)
    assert (await player.move()).screen.moves == 2
    other.message = (await other.click("Play", offer)).message
    assert other.screen.board == start
    await play_out(player)
    await play_out(other)
    posted = player.discord.posted
    await until(lambda: any(m.history and "Rematch" in m.screen.buttons for m in posted))


async def menus(player, _):
    await (await player.open()).type("asd")
    score = player.screen.score
    settings = (await player.command("settings")).message
    leaderboard = (await player.command("leaderboard")).message
    yield
    await player.pick("Board: text", settings)
    assert not (await player.command("2048")).screen.alts
    assert f"{score:,}" in (await player.pick("Unassisted", leaderboard)).screen.text


async def erasing(player, _):
    await (await player.open()).move()
    privacy = (await player.command("privacy")).message
    asked = await player.click("Erase my data", (await player.command("privacy")).message)
    yield
    export = await player.click("Download my data", privacy)
    assert str(player.id).encode() in export.message.files["2048-data.json"]
    await player.click("Erase everything", asked.message)
    assert (await player.command("2048")).screen.moves == 0


async def moderating(player, _):
    player.permissions |= MANAGE_SERVER
    await (await player.open()).move()
    asked = await player.command("moderate reset")
    assert player.name in (await player.command("leaderboard")).screen.text
    yield
    await player.click("Reset leaderboard", asked.message)
    await until(lambda: "is reset" in asked.message.screen.text)
    assert "Nobody is here yet" in (await player.command("leaderboard")).screen.text


async def long_game(player, _):
    await player.open()
    while player.screen.moves < 210:
        await player.type("asdw" * 12)
    moves = player.screen.moves
    yield
    assert f"in {moves} moves" in (await player.command("replay")).screen.text


async def previewed_replay(player, _):
    await (await player.open()).move()
    preview = (await player.command("replay")).message
    yield
    posted = (await player.click("Post to the channel", preview)).message
    assert not posted.is_private and posted.files["replay.gif"].startswith(b"GIF")


async def settled_duel(player, other):
    offer = (await player.command("duel", opponent=other)).message
    await other.click("Accept", offer)
    for side in (player, other):
        side.message = (await side.click("Play", offer)).message
        await play_out(side)
    posted = player.discord.posted
    await until(lambda: "Rematch" in posted[-1].screen.buttons)
    result = posted[-1]
    yield
    if "Review" in result.screen.buttons:
        assert other.name in (await player.click("Review", result)).screen.text
    assert "do you accept" in (await player.click("Rematch", result)).screen.text


async def withdrawing(player, other):
    offer = (await player.command("duel", opponent=other)).message
    yield
    assert "withdrew" in (await player.click("Withdraw", offer)).screen.text


async def shared_daily(player, other):
    await play_out(await player.open("daily"))
    share = (await player.click("Share")).message
    yield
    assert "already shared" in (await player.click("Share")).screen.text
    assert (await other.click("Play", share)).screen.moves == 0


async def coaching(player, _):
    await play_out(await player.open())
    review = await player.click("Review")
    puzzle = (await player.command("puzzle")).message
    yield
    await player.click(puzzle.screen.legal_arrow(), puzzle)
    assert "Find the best move" in (await player.click("Next", puzzle)).screen.text
    # Its heading. The grades are another network's.
    again = (await player.click("Review")).screen.text
    assert again.splitlines()[2] == review.screen.text.splitlines()[2]


async def chosen_language(player, _):
    await choose(player, "Deutsch")
    settings = (await player.command("settings")).message
    yield
    assert "Neues Spiel" in (await player.open()).screen.buttons
    assert "Your settings" in (await player.pick("English", settings)).screen.text


async def web_link(player, _):
    link = await link_of(await player.open())
    site, _, token = link.partition("#")
    async with connected(link) as page:
        await page.send("hello", tokens=[token])
        key = (await page.hear("welcome"))["key"]
    yield
    async with page_at(site, key=key) as page:
        assert "no server" not in page.screen["about"][0]
        assert not (await page.move())["dropped"]
    async with page_at(await link_of(player)) as page:
        assert page.view["figures"]["moves"] == "1"


async def running_event(player, other):
    server = player.discord.gateway.servers[player.guild_id]
    player.permissions |= MANAGE_SERVER
    settings = (await player.command("setup", channel=Channel(server.news_id))).message
    await submit_event(player, await (await player.open("event")).press("Start an event"))
    await until(lambda: server.posts)
    other.message = (await other.click("Play", server.posts[0])).message
    await other.type("asdw" * 6)
    yield
    await other.move()
    assert other.name in (await player.click("Standings", server.posts[0])).screen.text
    await player.click("End early")
    await player.click("End the event")
    await until(lambda: f"**{other.name}** won" in server.posts[-1].screen.text)
    assert "Turn off" not in (await player.click("Turn off", settings)).screen.enabled


async def banning(player, other):
    player.permissions |= MANAGE_SERVER
    # Enough that any deal has a merge, and so a score.
    await (await other.open()).type("asdw" * 8)
    inspection = (await player.command("moderate inspect", player=other)).message
    asked = (await player.command("moderate ban", player=other)).message
    await player.click("Ban player", (await player.command("moderate ban", player=player)).message)
    yield
    assert "Moves a minute" in (await player.pick("Week of", inspection)).screen.text
    await player.click("Ban player", asked)
    for banned in (player, other):
        assert "has banned you" in (await banned.command("coop")).screen.text


async def erased(player, _):
    await player.click("Erase everything", await about_to_erase(player))
    yield
    assert (await player.open()).screen.score == 0


# Each scene, and the position that its player's own game starts from.
SINCE_1_0 = [
    *(
        (partial(board_button, style=style, label=label), LARGE_TILES)
        for style, label in itertools.product(
            STYLES, ("➡️", "Undo", "Hint", "Type moves", "New game")
        )
    ),
    *((partial(board_button, style=style, label="➡️", rows=WIDE), WIDE) for style in STYLES),
    *((partial(outdated_board, style=style), LARGE_TILES) for style in STYLES),
    (partial(confirmation, answer="Start over", moves=0), LARGE_TILES),
    (partial(confirmation, answer="Keep playing", moves=1), LARGE_TILES),
    (partial(offered_duel, answer="Accept"), LARGE_TILES),
    (partial(offered_duel, answer="Decline"), LARGE_TILES),
    (finished_game, LAST_MOVE),
    *((scene, LARGE_TILES) for scene in (open_box, menus, erasing, moderating)),
    *((scene, LARGE_TILES) for scene in (shared_board, daily_under_way, finished_daily)),
    *((scene, LARGE_TILES) for scene in (duel_under_way, settled_duel, previewed_replay, erased)),
    (long_game, WIDE),
]
SINCE_1_1 = [
    *((scene, LARGE_TILES) for scene in (withdrawing, shared_daily, coaching, chosen_language)),
    *((scene, LARGE_TILES) for scene in (web_link, running_event, banning)),
]
SCENES = {"1.0.0": SINCE_1_0, "1.1.0": SINCE_1_0 + SINCE_1_1}
