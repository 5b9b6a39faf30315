"""The released bot makes a database and posts its messages. Today's bot then takes over.

Each scene runs up to its `yield` under the release, and from there under today's code, where every
button has to work on its first click.
"""

import asyncio
import itertools
import sys
import time
from functools import partial

from bot.engine.board import Direction
from bot.records import DAY
from tests.rig.arrange import LAST_MOVE, game_at
from tests.rig.player import SERVER_ID, Player, acknowledged, shown
from tests.rig.process import until

MANAGE_SERVER = 1 << 5
STYLES = ("Board: picture", "Board: text", "Board: for screen readers")
# The text board shortens such tiles, and the release knows a position by its text.
LARGE_TILES = "131072 16384 1024 4/0 0 0 2/0 0 0 0/0 0 0 2"
WIDE = "/".join(["2048 4 0 0 0 0 0 2"] + ["0 0 0 0 0 0 0 0"] * 7)
SEAT_GAMES = """
import asyncio, sys
from tests.rig.arrange import game_at, opened, seat_game, solo

async def main(address, *games):
    async with opened(address) as database:
        for player_id, rows in (game.split("=") for game in games):
            await seat_game(database, solo(int(player_id)), game_at(rows, score=5000))

asyncio.run(main(*sys.argv[1:]))
"""


async def choose(player, label):
    await player.pick(label, (await player.command("settings")).message)


async def board_button(player, _, *, style, label, rows=LARGE_TILES):
    await choose(player, style)
    await (await player.open()).click("⬅️")
    game = game_at(rows, score=5000).move(Direction.LEFT)
    yield
    if label == "Type moves":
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
    await (await player.open()).click("⬅️")
    yield
    assert (await player.click("⬅️", old)).screen.moves == 1


async def open_box(player, _):
    box = await acknowledged(await (await player.open()).press("Type moves"))
    yield
    assert (await shown(await player.submit(box, moves="ad"))).screen.moves == 2


async def confirmation(player, _, *, answer, moves):
    await (await player.open()).move()
    await player.click("New game")
    yield
    screen = (await player.click(answer)).screen
    assert screen.moves == moves and screen.legal_arrow()


async def finished_game(player, _):
    await player.open()
    while player.screen.legal_arrow():
        await player.move()
    score = player.screen.score
    yield
    assert f"{score:,}" in (await player.command("stats")).screen.text
    screen = (await player.click("New game")).screen
    assert (screen.moves, screen.best) == (0, score)


async def shared_board(player, other):
    await (await player.open("coop")).move()
    other.message = player.message
    yield
    assert (await other.move()).screen.moves == 2


async def daily_under_way(player, other):
    start = (await player.open("daily")).screen.board
    await player.move()
    yield
    assert (await player.move()).screen.moves == 2
    # The upgrade does not change the day's tiles for those who come later.
    assert (await other.open("daily")).screen.board == start


async def play_out(player):
    while player.screen.legal_arrow():
        await player.type("asdw" * 10)


async def finished_daily(player, _):
    await play_out(await player.open("daily"))
    yield
    assert f"{player.screen.score:,}" in (await player.click("Share")).screen.text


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


# Each scene, and the position that its player's own game starts from.
SCENES = [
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
    (duel_under_way, LARGE_TILES),
]


async def test_every_message_of_the_release_works_after_the_upgrade(
    release, new_bot, discord, address
):
    scenes, games = [], []
    for number, (scene, rows) in enumerate(SCENES):
        server_id = SERVER_ID + (number << 23)
        player, other = (Player(discord, 2 * number + side, server_id) for side in (0, 1))
        scenes.append(scene(player, other))
        games.append(f"{player.id}={rows}")
    seating = await asyncio.create_subprocess_exec(
        sys.executable, "-c", SEAT_GAMES, address, *games, cwd=release
    )
    assert await seating.wait() == 0

    discord.deadline = 60
    # Clear of midnight, and a minute ago, so that no later click counts as one of a quick run.
    discord.clock_ahead = (0 if 120 < time.time() % DAY < DAY - 600 else 900) - 60
    old = new_bot(program=release / "bot" / "__main__.py", PYTHONPATH=release, DATABASE_URL=address)
    async with old:
        for scene in scenes:
            await anext(scene)

    discord.clock_ahead += 60
    await new_bot(DATABASE_URL=address).start()
    for scene in scenes:
        await anext(scene, None)
