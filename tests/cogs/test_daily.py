import re
from dataclasses import replace

import pytest

from bot.common.clock import DAY
from bot.db import meta
from bot.game.models import GameSlot
from bot.game.modes import Mode
from tests.cogs.challenges import finish_daily as finish
from tests.cogs.challenges import now
from tests.cogs.guilds import next_morning, posts, set_par, with_posts
from tests.cogs.rankings import manager, ranking
from tests.rig import arrange

HOUR = 3600


async def test_everyone_gets_the_same_start_and_tiles_across_a_restart(world):
    ada = await world.command(world.ada, "daily")
    await ada.move(10)
    await world.restart()
    ben = await world.dm(world.ben, "daily")
    await ben.move(10)
    assert ada.screen.alts == ben.screen.alts
    assert ada.is_private and ben.is_private
    assert list(ada.screen.buttons) == ["▪️", "⬆️", "⬅️", "⬇️", "➡️", "Type moves"]


async def test_one_attempt_that_resumes_and_leaves_the_solo_game_alone(world):
    await (await world.command(world.ada, "2048")).move()
    solo = await world.saved(world.ada)
    board = await world.command(world.ada, "daily")
    await board.move(5)
    while board.screen.legal_arrow():
        board = await world.command(world.ada, "daily")
        assert board.screen.moves >= 5
        await board.type("asds" * 5 + "w")
    assert board.screen.moves == 100 or board.screen.board.is_stuck
    again = await world.command(world.ada, "daily")
    assert (again.screen.alts, again.screen.enabled) == (board.screen.alts, ["Share"])
    assert await world.saved(world.ada) == solo


async def test_the_board_gives_the_aim_and_what_each_move_earned(world):
    board = await world.command(world.ada, "daily")
    assert "+1 per empty cell, every move" in board.text and "Points 0\n" in board.text
    points = 0
    for _ in range(8):
        await board.move()
        earned = len(board.screen.board.empty_cells)
        points += earned
        assert f"Points {points} (+{earned})" in board.text
    (alt,) = board.screen.alts
    assert f"Score {board.screen.score}" in alt.replace(",", "")
    assert re.search(rf"Row 4: [^.]*\. Points {points}\.$", alt)


async def test_a_day_that_was_begun_under_the_classic_rules_keeps_them(world):
    today = await now(world) // DAY
    await world.database.commit(meta.swap("last_classic_daily", None, str(today)))
    board = await finish(world, world.ada, 1500)
    assert "Points" not in board.text + board.screen.alts[0] and board.screen.score == 1500
    assert "Par" not in board.text and "Nobody" in await ranking(world, world.ada, "league")
    assert "**Ada** scored **1,500**" in (await board.click("Share")).text
    await world.env.advance_time(DAY)
    assert "Points 0" in (await world.command(world.ada, "daily")).text


async def test_the_end_gives_place_streak_and_the_next_daily(world):
    await set_par(world, 750)
    await finish(world, world.ben, 800)
    board = await finish(world, world.ada, 700)
    midnight = (await now(world) // DAY + 1) * DAY
    assert board.text.endswith(
        "Finished!** 93% of par\n🤖 Par: 750, scored by a bot\n"
        "Place 2 in this server so far\n🔥 Streak: 1 day\n"
        f"The next daily opens <t:{midnight}:R>."
    )
    assert "🥇 Ben · **800" in await ranking(world, world.ada, "daily")


async def test_a_share_shows_the_result_and_lets_others_play(world):
    await set_par(world, 650)
    card = await (await finish(world, world.ada, 700)).click("Share")
    assert not card.is_private and (await card.upload()).startswith(b"\x89PNG")
    assert (
        "**Ada** scored **700 points**\n108% of par\n🤖 Par: 650, scored by a bot\n"
        "Place 1 in this server so far\n🔥 Streak: 1 day" in card.text
    )
    assert "Row" not in card.text + card.screen.alts[0]
    bens = await card.seen_by(world.ben).click("Play")
    assert bens.is_private and "Ben's daily" in bens.text and bens.screen.moves == 0


async def test_a_share_without_pictures_has_a_square_for_each_move_made(world):
    board = await world.command(world.ada, "daily")
    while board.screen.legal_arrow():
        await board.type("asdw" * 12)
    moves = board.screen.moves
    await (await world.command(world.ada, "settings")).pick("no upload")
    card = await board.click("Share")
    assert not card.message.attachments
    assert (len(re.findall("[🟩🟨🟧🟥]", card.text)), card.text.count("⬛")) == (moves, 100 - moves)


async def test_a_share_is_once_for_a_player_day_and_channel(world):
    board = await finish(world, world.ada, 700)
    assert not (await board.click("Share")).is_private
    await world.restart()
    again = await (await world.command(world.ada, "daily")).click("Share")
    assert again.is_private and "already shared" in again.text
    elsewhere = await world.command(world.ada, "daily", world.server.create_text_channel("other"))
    assert not (await elsewhere.click("Share")).is_private
    assert not (await (await finish(world, world.ben, 600)).click("Share")).is_private
    await world.env.advance_time(DAY)
    assert not (await (await finish(world, world.ada, 600)).click("Share")).is_private


async def test_a_share_that_discord_refused_can_be_made_again(world):
    board = await finish(world, world.ada, 700)
    world.env.inject_error("POST", "/interactions/*", status=400, code=200000, times=2)
    refused = await board.click("Share")
    assert refused.is_private and "press **Share**" in refused.text and "2048" not in refused.text
    assert not (await board.click("Share")).is_private


@pytest.mark.parametrize(
    "hours_later", [{23: "1 day", 26: "2 days", 47: "3 days"}, {1: "1 day", 49: "1 day"}]
)
async def test_a_streak_runs_while_each_daily_is_begun_within_48_hours(world, hours_later):
    await world.env.advance_time(DAY - await now(world) % DAY)
    for hours, streak in hours_later.items():
        await world.env.advance_time(hours * HOUR)
        assert f"Streak: {streak}\n" in (await finish(world, world.ada, 100)).text


async def test_a_daily_that_was_only_looked_at_has_nothing_to_share(world):
    board = await world.command(world.ada, "daily")
    await world.env.advance_time(DAY)
    await board.move()
    assert board.text.endswith("**Time is up.** A new daily has opened.")
    assert board.screen.enabled == ["Play"]
    assert (await board.click("Play")).screen.legal_arrow()


async def test_at_midnight_the_attempt_closes_and_its_score_stands(world):
    await world.env.advance_time(DAY - 1)
    board = await world.command(world.ada, "daily")
    start = board.screen.alts
    await board.move(12)
    before = board.screen.alts
    await world.env.advance_time(1)
    await board.move()
    assert board.screen.alts == before
    assert "Time is up." in board.text and "a bot\nPlace 1 in this server\n" in board.text
    assert board.screen.enabled == ["Share", "Play", "Review", "Replay"]
    today = await world.command(world.ada, "daily")
    assert today.screen.moves == 0 and today.screen.alts != start
    assert "Nobody" in (await (await world.command(world.ada, "leaderboard")).pick("daily")).text


async def test_no_review_or_replay_until_the_day_is_over(world):
    board = await world.command(world.ada, "daily")
    while board.screen.legal_arrow():
        await board.type("asdw" * 12)
    for command in ("review", "replay"):
        assert "has to wait" in (await world.command(world.ada, command)).text
    await world.env.advance_time(DAY)
    assert "running total" in (await world.command(world.ada, "review")).text


async def test_typed_moves_go_on_through_a_2048_tile(world):
    await world.command(world.ada, "daily")
    slot = GameSlot(Mode.DAILY, world.ada.id, await now(world) // DAY)
    game = (await arrange.saved_at(world.database, slot)).game
    halves = arrange.board("1024 1024 0 0/0 0 0 0/0 0 0 0/0 0 0 0")
    await arrange.put_game(world.database, slot, replace(game, board=halves))
    board = await world.command(world.ada, "daily")
    await board.type("asdw")
    assert (board.screen.moves, board.screen.board.largest_tile) == (4, 2048)
    assert "win" not in board.text and "Played" not in board.text


async def test_an_unfinished_attempt_is_marked_wherever_it_is_placed(world):
    _, news = await with_posts(world)
    await finish(world, world.ben, 20)
    board = await world.command(world.ada, "daily")
    await board.move(4)
    so_far = await ranking(world, world.ada, "daily")
    assert "So far" in so_far and "Ben · **20 points**\n" in so_far
    assert len(re.findall(r"🥇 Ada · \S+ points\*\* · unfinished", so_far)) == 2
    await next_morning(world)
    assert "points** · unfinished\n🥈 Ben · **20 points**\n" in posts(world, news)[0].text
    await board.move()
    shared = (await board.click("Share")).text
    assert "points** · unfinished\n" in shared and "Place 1 in this server\n" in shared


async def test_every_server_that_ranks_a_daily_gets_its_final_result(world):
    away, channel = world.elsewhere(world.ada)
    await (await world.command(away, "daily", channel)).move(3)
    await (await world.command(world.ada, "daily")).move(3)
    mo, _ = manager(world)
    await (await world.command(mo, "moderate remove", player=world.ada)).press("Remove scores")
    board = await world.dm(world.ada, "daily")
    while board.screen.legal_arrow():
        await board.type("asdw" * 12)
    points = re.search(r"Points (\d+)", board.text)[1]
    assert f"Ada · **{points} points**\n" in await ranking(world, away, "daily", channel)
    assert "Nobody" in await ranking(world, mo, "daily")


async def test_par_is_shown_only_to_those_who_have_finished(world):
    await set_par(world, 7777)
    board = await world.command(world.ada, "daily")
    await board.move(30)
    await finish(world, world.ben, 700)
    shown = [board.text, (await world.command(world.ada, "stats")).text]
    shown.append(await ranking(world, world.ada, "Today's"))
    assert not any("7,777" in text or "of par" in text for text in shown)
    assert "Ada is not in this ranking" in await ranking(world, world.ada, "league")
    await next_morning(world)
    yesterday = await ranking(world, world.ada, "Yesterday's")
    assert "Par: 7,777, scored by a bot" in yesterday and "🥇 Ben · **700 points**" in yesterday
    assert yesterday.count("unfinished") == 2
    assert "Par" not in (await world.command(world.ada, "daily")).text
