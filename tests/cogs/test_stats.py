import re

from bot.common.clock import DAY
from tests.cogs.challenges import accepted, finish_daily, finish_duel
from tests.cogs.coaching import answer, lost_game
from tests.rig.arrange import LAST_MOVE


async def stats(world, actor, **options):
    return await world.command(actor, "stats", **options)


async def test_only_the_viewer_is_told_to_play(world):
    assert "`/2048`" in (await stats(world, world.ada)).text
    theirs = await stats(world, world.ada, player=world.ben)
    assert theirs.text.endswith("Ben has none of these yet.") and "`/" not in theirs.text


async def test_after_only_co_op_and_a_missed_puzzle_the_record_says_what_it_counts(world):
    await (await world.command(world.ada, "coop")).move()
    await answer(await world.command(world.ada, "puzzle"), right=False)
    text = (await stats(world, world.ada)).text
    assert "solved puzzles. Co-op is not counted.\nYou have none of these yet." in text


async def test_someone_who_plays_only_the_daily_has_a_record(world):
    for days_later, tally in ((0, 700), (1, 900), (3, 500)):
        await world.env.advance_time(days_later * DAY)
        await finish_daily(world, world.ben, 800)
        await finish_daily(world, world.ada, tally)
    card = await stats(world, world.ada)
    assert "Played: **3**\nBest: **900 points**" in card.text and "Games" not in card.text
    assert "Daily streak: **1 day**\nLongest: **2**" in card.text
    (alt,) = card.screen.alts
    assert alt.endswith("700 points, place 2; 900 points, place 1; 500 points, place 2.")
    assert "place" not in (await world.dm(world.ada, "stats")).text
    await (await world.command(world.ada, "settings")).pick("readers")
    current_language = await stats(world, world.ada)
    assert alt in current_language.text and not current_language.message.attachments


async def test_one_small_game_does_not_hide_the_classic_size(world):
    board = await world.game(world.ada, LAST_MOVE, score=1200)
    await board.press("⬅️")
    await (await world.command(world.ada, "2048", size=3)).move()
    card = await stats(world, world.ada)
    assert card.screen.alts == ["Recent 4×4 scores, oldest first: 1,200."]
    assert re.search(r"on 3×3 and \*\*1,200\*\* on 4×4", card.text)


async def test_how_often_each_tile_is_reached(world):
    for tile in (256, 512, 1024, 4096):
        board = await world.game(world.ada, f"0 0 0 {tile}" + "/0 0 0 0" * 3)
        await board.move()
        await board.press("New game")
        await board.press("Start over")
    text = (await stats(world, world.ada)).text.replace("\u00a0", " ")
    assert "\n512 **75%** · 1024 **50%** · 2048 **25%** · 4096 **25%**\n" in text


async def test_another_players_record_has_the_duels_between_the_two(world):
    cy = world.join("Cy")
    for rival, tally in ((world.ben, 600), (world.ben, 650), (world.ben, 800), (cy, 700)):
        card = await accepted(world, world.ada, rival)
        await finish_duel(world, card, world.ada, 700)
        await finish_duel(world, card, rival, tally)
    text = (await stats(world, world.ben, player=world.ada)).text
    assert "**2** won, **1** lost, **1** tied\nBest: **700 points**" in text
    assert "Ada against Ben:\n**2** won, **1** lost, **0** tied" in text
    assert "against" not in (await stats(world, world.ada)).text


async def test_the_accuracy_of_each_review_and_the_puzzles_solved(world):
    shown = []
    for seed in (0, 1):
        board = await lost_game(world, seed=seed)
        await board.click("Review")
        shown.append(re.search(r"Accuracy (\d+%)", (await board.click("Review")).text)[1])
        await board.press("New game")
    await answer(await world.command(world.ada, "puzzle"))
    text = (await stats(world, world.ada)).text
    assert text.endswith(f"**{shown[0]} → {shown[1]}**\nPuzzles solved: **1**")
