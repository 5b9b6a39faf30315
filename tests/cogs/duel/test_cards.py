"""What a duel's messages say at each turn, to each person."""

import re

import pytest

from bot.common.clock import DAY
from cogs._kit.custom_ids import parse
from cogs.daily.buttons import PlayDaily
from cogs.duel.buttons import WithdrawDuel
from tests.cogs.challenges import accepted, erase, finish_duel, now, tick


def times(text):
    return [int(time) for time in re.findall(r"<t:(\d+):R>", text)]


async def decided(world):
    card = await accepted(world)
    await finish_duel(world, card, world.ada, 700)
    return card, await finish_duel(world, card, world.ben, 701)


def test_posted_ids_keep_their_meaning():
    assert parse("2048:withdraw:7") == WithdrawDuel(7)
    assert parse("2048:daily") == PlayDaily()


@pytest.mark.parametrize(
    ("who", "label", "sentence"),
    [
        ("ben", "Decline", "**Ben** declined the challenge."),
        ("ada", "Withdraw", "**Ada** withdrew the challenge."),
        # The first release's cards have no Withdraw.
        ("ada", "Decline", "**Ada** withdrew the challenge."),
    ],
)
async def test_a_dropped_challenge_says_who_did_what(world, who, label, sentence):
    card = await world.command(world.ada, "duel", opponent=world.ben)
    await card.seen_by(getattr(world, who)).press(label)
    assert card.text.endswith(sentence) and not card.screen.buttons


async def test_a_challenge_pings_its_opponent_once_and_nobody_else(world):
    start = len(world.env.http_requests)

    def pings():
        bodies = [request.json for request in world.env.http_requests[start:] if request.json]
        allowed = [body.get("data", body).get("allowed_mentions") for body in bodies]
        return [each for each in allowed if each and each != {"parse": []}]

    loud = world.join(f"@everyone <@{world.ada.id}>")
    card = await world.command(loud, "duel", opponent=world.ben)
    assert re.findall("<@.*?>|@everyone", card.text) == [f"<@{world.ben.id}>"]
    await world.command(loud, "duel", opponent=world.ben)
    await card.seen_by(world.ben).press("Accept")
    await finish_duel(world, card, loud, 700)
    result = await finish_duel(world, card, world.ben, 701)
    assert pings() == [{"parse": [], "users": [world.ben.id]}]
    for _ in range(2):
        await result.press("Rematch")
    assert pings()[1:] == [{"parse": [], "users": [loud.id]}]


async def test_only_the_challenger_withdraws(world):
    card = await world.command(world.ada, "duel", opponent=world.ben)
    assert "Press **Decline**" in (await card.seen_by(world.ben).click("Withdraw")).text
    assert "Accept" in card.screen.buttons


async def test_a_card_follows_its_duel_with_nobody_pressing_it(world):
    lapsing = await world.command(world.ada, "duel", opponent=world.join("Cy"))
    forfeited = await accepted(world)
    await finish_duel(world, forfeited, world.ada, 700)
    await world.env.advance_time(DAY)
    await tick(world)
    assert lapsing.text.endswith("**Cy** did not answer in time.")
    assert forfeited.text.endswith(
        "Ada wins by forfeit.**\n**Ada**: 700 points\n**Ben** did not finish."
    )
    assert await world.database.fetch("SELECT 1 FROM duels WHERE card_state <> state") == []


@pytest.mark.parametrize(("status", "code", "is_retried"), [(404, 10008, False), (503, 0, True)])
async def test_a_card_is_tried_again_only_if_it_may_work(world, status, code, is_retried):
    card = await world.command(world.ada, "duel", opponent=world.ben)
    await world.env.advance_time(DAY)
    world.env.inject_error("PATCH", "/channels/*", status=status, code=code)
    await tick(world)
    assert "do you accept" in card.text
    await world.env.advance_time(61)
    await tick(world)
    assert ("did not answer" in card.text) == is_retried


async def test_a_rematch_accepted_on_a_private_copy_is_seen_by_both(world):
    _, result = await decided(world)
    public = await result.seen_by(world.ada).click("Rematch")
    copy = await result.seen_by(world.ben).click("Rematch")
    await copy.press("Accept")
    for card in (public, copy):
        assert "**Ben** accepted" in card.text and card.screen.enabled == ["Play"]
        assert (await card.click("Play")).screen.legal_arrow()


async def test_a_withdrawal_on_a_private_copy_is_seen_by_both(world):
    public = await world.command(world.ada, "duel", opponent=world.ben)
    copy = await world.command(world.ada, "duel", opponent=world.ben)
    await copy.press("Withdraw")
    assert "**Ada** withdrew" in public.text and public.text == copy.text


async def test_where_the_card_cannot_be_edited_a_new_one_takes_its_place(world):
    await world.command(world.ada, "duel", opponent=world.ben)
    copy = await world.command(world.ben, "duel", opponent=world.ada)
    world.env.inject_error("PATCH", "/channels/*", status=403, code=50001)
    card = await copy.click("Accept")
    assert not card.is_private and card.screen.enabled == ["Play"]
    await finish_duel(world, card, world.ada, 700)
    await finish_duel(world, card, world.ben, 700)
    assert "It is a tie" in card.text


async def test_of_two_who_have_each_had_a_challenge_dropped_one_can_challenge(world):
    for challenger, opponent in ((world.ada, world.ben), (world.ben, world.ada)):
        card = await world.command(challenger, "duel", opponent=opponent)
        await card.seen_by(opponent).press("Decline")
    (until,) = times((await world.command(world.ben, "duel", opponent=world.ada)).text)
    assert until == pytest.approx(await now(world) + DAY, abs=60)
    assert not (await world.command(world.ada, "duel", opponent=world.ben)).is_private


async def test_a_wait_ends_when_it_says(world):
    await world.command(world.ada, "duel", opponent=world.ben)
    await world.env.advance_time(DAY + 600)
    (until,) = times((await world.command(world.ada, "duel", opponent=world.ben)).text)
    await world.env.advance_time(until - await now(world) - 60)
    assert (await world.command(world.ada, "duel", opponent=world.ben)).is_private
    await world.env.advance_time(60)
    assert not (await world.command(world.ada, "duel", opponent=world.ben)).is_private


async def test_a_challenge_cannot_be_repeated_in_another_server(world):
    card = await world.command(world.ada, "duel", opponent=world.ben)
    away, channel = world.elsewhere(world.ada)
    again = await world.command(
        away, "duel", channel, opponent=away.guild.add_member(world.ben.user)
    )
    assert "somewhere else" in again.text and times(again.text) == times(card.text)


async def test_the_card_of_a_finished_duel_shows_anyone_the_result(world):
    card, result = await decided(world)
    assert "Ben wins by 1 point." in card.text and "accepted" not in card.text
    assert result.screen.enabled == ["Review", "Rematch"]
    onlooker = await card.seen_by(world.join("Cy")).click("Result")
    assert onlooker.is_private and onlooker.text == result.text


async def test_pressing_a_card_that_was_left_behind_brings_it_up_to_date(world):
    world.env.inject_error("PATCH", "/channels/*", status=403, code=50001)
    card, result = await decided(world)
    assert "Play shows the result" in card.text
    assert (await card.click("Play")).text == result.text
    assert "Ben wins" in card.text


async def test_the_first_to_finish_hears_whom_they_wait_for_and_until_when(world):
    card = await accepted(world)
    waiting = await (await finish_duel(world, card, world.ada, 700)).click("Result")
    assert waiting.is_private and not waiting.screen.alts
    assert "Waiting for **Ben**" in waiting.text and times(waiting.text) == times(card.text)
    for seen in (
        await card.seen_by(world.ben).click("Play"),
        await world.command(world.ben, "duel", opponent=world.ada),
        await world.command(world.ben, "stats", player=world.ada),
    ):
        assert "700 points" not in seen.text


async def test_a_private_result_is_in_the_readers_own_style(world):
    await (await world.command(world.ben, "settings")).pick("readers")
    card, posted = await decided(world)
    assert len(posted.screen.alts) == 2
    own = await card.seen_by(world.ben).click("Result")
    assert not own.message.attachments and own.text.count("Row 4:") == 2


@pytest.mark.parametrize(
    ("ben_plays", "verdict"), [(True, "Ben wins by forfeit"), (False, "Nobody wins")]
)
async def test_one_who_finished_and_erased_is_not_said_to_have_failed(world, ben_plays, verdict):
    card = await accepted(world)
    await finish_duel(world, card, world.ada, 700)
    await erase(world, world.ada)
    if ben_plays:
        result = await finish_duel(world, card, world.ben, 600)
    else:
        await world.env.advance_time(DAY)
        result = await card.seen_by(world.ben).click("Play")
    for text in (result.text, card.text):
        assert verdict in text and "**A former player** erased their data" in text
        assert "Ada" not in text and "700" not in text
    assert "Rematch" not in result.screen.buttons


async def test_erasing_calls_an_offer_off_and_takes_the_name_from_its_card(world):
    card = await world.command(world.ada, "duel", opponent=world.ben)
    await erase(world, world.ada)
    await tick(world)
    assert "is off" in card.text and "Ada" not in card.text and not card.screen.buttons


async def test_one_withdrawal_costs_no_wait_and_a_second_says_why_it_does(world):
    for _ in range(2):
        card = await world.command(world.ada, "duel", opponent=world.ben)
        assert not card.is_private
        await card.press("Withdraw")
        await world.env.advance_time(3600)
    refusal = await world.command(world.ada, "duel", opponent=world.ben)
    assert "withdrawn two challenges" in refusal.text
    (until,) = times(refusal.text)
    await world.env.advance_time(until - await now(world) - 60)
    assert (await world.command(world.ada, "duel", opponent=world.ben)).is_private
    await world.env.advance_time(60)
    assert not (await world.command(world.ada, "duel", opponent=world.ben)).is_private


async def test_a_rematch_with_someone_who_has_left_is_refused(world):
    _, result = await decided(world)
    world.server.remove_member(world.ben)
    refusal = await result.seen_by(world.ada).click("Rematch")
    assert refusal.is_private and "not in this server" in refusal.text


async def test_a_rematch_goes_ahead_if_discord_cannot_say_who_is_a_member(world):
    _, result = await decided(world)
    world.env.inject_error("GET", "/guilds/*/members/*", status=403, code=50001)
    assert "do you accept" in (await result.seen_by(world.ada).click("Rematch")).text
