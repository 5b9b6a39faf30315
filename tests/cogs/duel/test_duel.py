from bot.common.clock import DAY
from tests.cogs.challenges import accepted, last_move_to_make
from tests.cogs.challenges import finish_duel as finish


async def test_a_duel_played_through(world):
    card = await accepted(world)
    assert not card.is_private
    ada, ben = [await card.seen_by(actor).click("Play") for actor in (world.ada, world.ben)]
    assert ada.is_private and ada.screen.alts == ben.screen.alts
    assert not {"Undo", "Hint", "New game"} & set(ada.screen.buttons)
    while ada.screen.legal_arrow():
        assert (await ada.type("asdw" * 12)).is_private
    assert "Waiting for **Ben**" in ada.text and ada.screen.enabled == ["Result"]
    await world.restart()
    while ben.screen.legal_arrow():
        result = await ben.type("wdsa" * 12)
    assert not result.is_private and "Rematch" in result.screen.buttons
    assert result.screen.alts == ada.screen.alts + ben.screen.alts


async def test_the_result_is_posted_once_and_counted(world):
    card = await accepted(world)
    await finish(world, card, world.ada, 900)
    assert "900" not in card.text
    result = await finish(world, card, world.ben, 1000)
    assert "Ben wins by 100 points" in result.text and not result.is_private
    again = await card.click("Result")
    assert again.is_private and again.text == result.text
    ranking = await (await world.command(world.ada, "leaderboard")).pick("Duel wins")
    assert "Ben · **1 win**" in ranking.text and "Ada ·" not in ranking.text
    assert "**0** won, **1** lost" in (await world.command(world.ada, "stats")).text


async def test_a_result_that_discord_refused_is_posted_on_the_next_look(world):
    card = await accepted(world)
    await finish(world, card, world.ada, 900)
    world.env.inject_error("POST", "/webhooks/*", status=400, code=200000, times=2)
    board = await last_move_to_make(world, card, world.ben, 1000)
    refused = await board.click(board.screen.legal_arrow())
    assert "press **Result**" in refused.text and "2048" not in refused.text
    assert not (await board.click("Result")).is_private
    assert (await board.click("Result")).is_private


async def test_a_tie_and_a_rematch(world):
    card = await accepted(world)
    await finish(world, card, world.ada, 900)
    result = await finish(world, card, world.ben, 900)
    assert "It is a tie" in result.text
    assert "two other players" in (await result.seen_by(world.join("Cy")).click("Rematch")).text
    rematch = await result.click("Rematch")
    assert "Ben vs Ada" in rematch.text and not rematch.is_private
    assert (await result.seen_by(world.ada).click("Rematch")).is_private
    assert "**1** tied" in (await world.command(world.ada, "stats")).text


async def test_not_finishing_within_a_day_is_a_forfeit(world):
    card = await accepted(world)
    await finish(world, card, world.ada, 40)
    late = await card.seen_by(world.ben).click("Play")
    await late.move(10)
    await world.env.advance_time(DAY)
    ranking = await (await world.command(world.ada, "leaderboard")).pick("Duel wins")
    assert "Ada · **1 win**" in ranking.text
    result = await late.click(late.screen.legal_arrow())
    assert late.screen.moves == 10 and "Time is up" in late.text
    assert "Ada wins by forfeit" in result.text and not result.is_private


async def test_a_duel_that_nobody_played_has_no_winner(world):
    card = await accepted(world)
    await world.env.advance_time(DAY)
    assert "Nobody finished" in (await card.click("Play")).text
    assert "Duels" not in (await world.command(world.ada, "stats")).text


async def test_only_the_opponent_accepts_and_only_in_time(world):
    card = await world.command(world.ada, "duel", opponent=world.ben)
    assert "your own challenge" in (await card.click("Accept")).text
    for label in ("Accept", "Decline", "Withdraw"):
        assert "two other players" in (await card.seen_by(world.join("Cy")).click(label)).text
    await world.env.advance_time(DAY)
    await card.seen_by(world.ben).press("Accept")
    assert "**Ben** did not answer in time" in card.text


async def test_no_duels_with_yourself_or_a_bot(world):
    robot = world.server.add_member(world.env.create_user("Robot", bot=True))
    for opponent, reason in ((world.ada, "yourself"), (robot, "Bots")):
        answer = await world.command(world.ada, "duel", opponent=opponent)
        assert answer.is_private and reason in answer.text


async def test_a_repeated_challenge_shows_the_open_one_privately(world):
    card = await world.command(world.ada, "duel", opponent=world.ben)
    for actor, opponent in ((world.ada, world.ben), (world.ben, world.ada)):
        again = await world.command(actor, "duel", opponent=opponent)
        assert again.is_private and again.screen.buttons == card.screen.buttons


async def test_after_a_refusal_the_challenger_waits_a_day_in_every_server(world):
    card = await world.command(world.ada, "duel", opponent=world.ben)
    await card.seen_by(world.ben).press("Decline")
    away, channel = world.elsewhere(world.ada)
    ben_away = away.guild.add_member(world.ben.user)
    assert "not accepted" in (await world.command(world.ada, "duel", opponent=world.ben)).text
    assert "not accepted" in (await world.command(away, "duel", channel, opponent=ben_away)).text
    await world.env.advance_time(DAY)
    assert not (await world.command(world.ada, "duel", opponent=world.ben)).is_private


async def test_three_unanswered_challenges_are_the_limit(world):
    cards = [await world.command(world.ada, "duel", opponent=world.join(name)) for name in "PQRS"]
    assert [card.is_private for card in cards] == [False, False, False, True]
    assert "Withdraw one, or wait: the first ends <t:" in cards[-1].text
    await cards[0].press("Withdraw")
    assert not (await world.command(world.ada, "duel", opponent=world.ben)).is_private


async def test_duels_can_be_turned_off(world):
    await (await world.command(world.ben, "settings")).pick("Duels: off")
    answer = await world.command(world.ada, "duel", opponent=world.ben)
    assert answer.is_private and "turned duels off" in answer.text


async def test_a_challenge_that_discord_refused_can_be_made_again(world):
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await world.ada.slash(world.channel, "duel", opponent=world.ben)
    assert not (await world.command(world.ada, "duel", opponent=world.ben)).is_private
