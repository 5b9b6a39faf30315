"""Boards at a phone's width. Each state is a message of its own, so one page shows them all."""

import pytest
from playwright.async_api import expect

from bot.engine.board import SIZES, Direction
from tests.cogs.phone import WIDTHS, phone_of


def rows(size, tiles):
    """A board that begins with these tiles."""
    cells = [*tiles, *[0] * size**2]
    return "/".join(" ".join(map(str, cells[row * size :][:size])) for row in range(size))


def every_tile(size):
    return [2 ** (1 + cell % 20) for cell in range(size * size - 1)]


async def choose(world, label):
    await (await world.command(world.ada, "settings")).pick(label)


async def test_every_tile_of_a_text_board_is_visible_and_in_line(world, async_browser):
    await choose(world, "no upload")
    boards = {size: await world.game(world.ada, rows(size, every_tile(size))) for size in SIZES}
    async with phone_of(world, async_browser, world.ada) as phone:
        for width in WIDTHS:
            await phone.resize(width)
            for size, board in boards.items():
                edge, tiles = (
                    await phone.card(board)
                    .locator("pre")
                    .evaluate("""async block => {
                    await document.fonts.ready;
                    const text = block.querySelector('code').firstChild;
                    const tiles = [...text.data.matchAll(/\\S+/g)].map(({0: tile, index}) => {
                        const range = new Range();
                        range.setStart(text, index);
                        range.setEnd(text, index + tile.length);
                        const {right, top} = range.getBoundingClientRect();
                        return {right, top};
                    });
                    return [block.getBoundingClientRect().right - block.clientLeft, tiles];
                }""")
                )
                assert len(tiles) == size * size and len({tile["top"] for tile in tiles}) == size
                for column in range(size):
                    rights = [tile["right"] for tile in tiles[column::size]]
                    assert max(rights) - min(rights) < 1 and max(rights) < edge - 2, (width, size)
        await expect(phone.card(boards[8])).to_contain_text("1h = 128")


async def moments(world, size):
    """Boards at the moments that have the least and the most to say."""

    async def after_a_move(tiles, **fields):
        board = await world.game(world.ada, rows(size, tiles), **fields)
        await board.press(board.screen.arrow(Direction.RIGHT))
        return board

    top = min(size * size + 1, 20)
    largest = [2 ** (top - cell % top) for cell in range(size * size - 2)]
    pairs = [2 ** (1 + cell // 2 % 9) for cell in range(size * size)]
    boards = {
        "start": await world.game(world.ada, rows(size, [2, 2])),
        "no merge": await after_a_move([2]),
        "most merges": await after_a_move(pairs),
        "undone": await after_a_move([2, 2]),
    }
    await boards["undone"].press("Undo")
    boards["outdated"] = await after_a_move([2])
    await after_a_move([4])
    await boards["outdated"].press(boards["outdated"].screen.arrow(Direction.LEFT))
    boards["typed in vain"] = await world.game(world.ada, rows(size, [2]))
    await boards["typed in vain"].type("aw" * 12)
    boards["dealt again"] = await world.command(world.ada, "2048")
    for label in ("New game", "Start over") * 2:
        await boards["dealt again"].press(label)
    if size == 4:
        boards["hint"] = await after_a_move([2, 2048])
        await boards["hint"].press("Hint")
    if size >= 4:
        boards["win"] = await after_a_move([1024, 1024], score=20_000)
        boards["long merges"] = await after_a_move([tile * 64 for tile in pairs], score=888_888)
    boards["largest tiles"] = await after_a_move(largest, score=3_888_888)
    return boards


# The demo shows only so many messages. test_phone_lines.py has every size, mode and language.
@pytest.mark.parametrize(
    ("style", "sizes"), [("picture", [4]), ("no upload", [4, 8]), ("readers", [4, 8])]
)
async def test_the_arrows_stay_put(world, async_browser, style, sizes):
    await choose(world, style)
    games = {size: await moments(world, size) for size in sizes}
    moved = {}
    async with phone_of(world, async_browser, world.ada) as phone:
        for width in WIDTHS:
            await phone.resize(width)
            for size, boards in games.items():
                places = {}
                for moment, board in boards.items():
                    height, buttons = await phone.buttons(board)
                    names = [board.screen.arrow(direction) for direction in Direction]
                    arrows = [each for each in buttons if each["label"] in names]
                    assert len(arrows) == 4
                    # With the height, since a chat may be anchored at the top or at the bottom.
                    places[moment] = height, [(each["left"], each["top"]) for each in arrows]
                moved |= {
                    (width, size, moment): place[0] - places["start"][0]
                    for moment, place in places.items()
                    if place != places["start"]
                }
    assert moved == {}
