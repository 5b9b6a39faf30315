from bot.records import DAY


async def finish(world, actor, score):
    await world.command(actor, "daily")
    await world.near_the_end(actor, "daily", score)
    board = await world.command(actor, "daily")
    await board.move()
    return board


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


async def test_the_end_gives_score_place_and_streak_and_sharing_spoils_nothing(world):
    await finish(world, world.ben, 2000)
    board = await finish(world, world.ada, 1500)
    assert "Finished!** Place 2 in this server\n🔥 Streak: 1 day" in board.text
    card = await board.click("Share")
    assert not card.is_private and "**Ada** scored **1,500**" in card.text
    assert not card.message.attachments and "Row" not in card.text and "```" not in card.text
    ranking = await world.command(world.ada, "leaderboard")
    assert "Nobody" in ranking.text
    assert "🥇 Ben · **2,000**" in (await ranking.pick("daily")).text


async def test_a_streak_grows_daily_and_ends_with_a_missed_day(world):
    for days_later, streak in ((0, "1 day"), (1, "2 days"), (1, "3 days"), (2, "1 day")):
        await world.env.advance_time(days_later * DAY)
        assert (await finish(world, world.ada, 100)).text.endswith(f"Streak: {streak}")


async def test_at_midnight_the_attempt_closes_and_its_score_stands(world):
    await world.env.advance_time(DAY - 1)
    board = await world.command(world.ada, "daily")
    start = board.screen.alts
    await board.move(12)
    before = board.screen.alts
    await world.env.advance_time(1)
    await board.move()
    assert board.screen.alts == before
    assert "Time is up.** Place 1" in board.text
    assert board.screen.enabled == ["Share", "Review", "Replay"]
    today = await world.command(world.ada, "daily")
    assert today.screen.moves == 0 and today.screen.alts != start
    assert "Nobody" in (await (await world.command(world.ada, "leaderboard")).pick("daily")).text


async def test_no_review_or_replay_until_the_day_is_over(world):
    board = await world.command(world.ada, "daily")
    while board.screen.legal_arrow():
        await board.type("asdw" * 12)
    for command in ("review", "replay"):
        assert "once it has closed" in (await world.command(world.ada, command)).text
    await world.env.advance_time(DAY)
    assert "Accuracy" in (await world.command(world.ada, "review")).text
