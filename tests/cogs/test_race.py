"""Answers to a racer's clicks. What the bot edits by itself is in tests/process/test_races.py."""

from bot.common.clock import HOUR
from bot.features.races.models import COUNTDOWN_SECONDS
from tests.cogs.rankings import ranking
from tests.rig.arrange import LAST_MOVE
from tests.rig.races import near_the_finish, race_slot, set_board


async def started(world, **options):
    """The card, and the id of its race."""
    card = await world.command(world.ada, "race", **options)
    await card.seen_by(world.ben).press("Join")
    await card.press("Start")
    await world.env.advance_time(COUNTDOWN_SECONDS)
    return card, int(card.screen.buttons["Join"]["custom_id"].split(":")[-1])


async def test_a_board_is_private_and_empty_until_the_start(world):
    card = await world.command(world.ada, "race")
    assert "Race to 512" in card.text and not card.is_private
    for _ in range(2):
        board = await card.seen_by(world.ben).click("Join")
        assert board.is_private and board.screen.enabled == [] and "Row" not in board.screen.alts[0]
    for label in ("Start", "Cancel"):
        assert "Only the player who began" in (await card.seen_by(world.ben).click(label)).text
    second = await world.command(world.ben, "race", goal="to-256")
    assert second.is_private and second.screen.enabled == ["Join", "Go to the race"]
    assert "**Starts" in (await card.click("Start")).text


async def test_a_race_from_a_stuck_board_to_the_rankings(world):
    card, race_id = await started(world, goal="to-2048")
    assert "without you" in (await card.seen_by(world.join("Cy")).click("Join")).text
    start = (await card.click("Join")).screen.board
    await set_board(world.database, race_slot(world.ada.id, race_id), LAST_MOVE)
    board = await card.click("Join")
    await board.press("⬅️")
    assert board.screen.enabled == ["Again"] and "The clock keeps running" in board.text
    await board.press("Again")
    assert board.screen.board == start
    for seconds, player in ((20, world.ben), (3, world.ada)):
        await card.seen_by(player).press("Join")
        await near_the_finish(world.database, race_slot(player.id, race_id))
        await world.env.advance_time(seconds)
        board = await card.seen_by(player).click("Join")
        await board.press("⬅️")
        assert "Finished!" in board.text and "win" not in board.text
    assert "Place 2 of 2." in board.text
    assert "🥇 Ben · **0:20." in (await board.click("Result")).text
    assert "Race to 2048 · **0:20." in (await world.command(world.ben, "stats")).text
    assert "Ben · **1 win**" in await ranking(world, world.ada, "Race wins")


async def test_a_card_that_was_left_behind_catches_up_at_a_press(world):
    card, _ = await started(world, goal="clear-board")
    board = await card.click("Join")
    await board.move(2)
    await world.env.advance_time(HOUR)
    await world.restart()
    await board.move()
    assert "Time is up." in board.text
    await card.press("Cancel")
    assert "Ada wins the race" in card.text and (await card.upload()).startswith(b"GIF")
    again = await card.seen_by(world.ben).click("Race again")
    assert "Keep the board clear" in again.text and not again.is_private
    assert "has a race already" in (await card.click("Race again")).text


async def test_25_long_names_stay_text_and_fit_the_card(world):
    card = await world.command(world.ada, "race")
    for number in range(24):
        await card.seen_by(world.join(f"{number:*>32}")).press("Join")
    assert "full" in (await card.seen_by(world.ben).click("Join")).text
    await world.env.advance_time(HOUR)
    await card.press("Join")
    assert card.text.count("\\*" * 30) == 24
