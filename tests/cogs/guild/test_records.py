"""The post of a new server record."""

from tests.cogs.guilds import catch_up, posts, with_posts
from tests.cogs.rankings import score
from tests.rig.arrange import LAST_MOVE


async def test_a_record_is_posted_once_when_its_game_ends_if_a_manager_asks(world):
    manager, news = await with_posts(world)
    board = await score(world, world.ada, 500)
    await board.press("New game")
    await board.press("Start over")
    await catch_up(world)
    await (await world.command(manager, "setup")).pick("New server records: on")
    board = await score(world, world.join("*Cy*"), 900)
    await catch_up(world, 120)
    assert posts(world, news) == []
    await board.press("New game")
    await board.press("Start over")
    for _ in range(2):
        await catch_up(world)
    (post,) = posts(world, news)
    assert post.text == "🏆 New server record: **900** by \\*Cy\\*, with a 128 tile."


async def test_a_lost_game_is_posted_when_undo_has_not_brought_it_back(world):
    manager, news = await with_posts(world)
    await (await world.command(manager, "setup")).pick("New server records: on")
    for player, total in ((world.ada, 700), (world.ben, 600)):
        await (await world.game(player, LAST_MOVE, score=total)).press("⬅️")
    await catch_up(world)
    assert posts(world, news) == []
    for _ in range(2):
        await catch_up(world, 60)
    (post,) = posts(world, news)
    assert "**700** by Ada" in post.text
