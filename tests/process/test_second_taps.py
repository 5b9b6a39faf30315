"""Two taps on one button, the second sent before the first is answered."""

import asyncio
import time

import pytest
from discord.utils import snowflake_time

from tests.process.test_rankings import without_external_apps
from tests.rig.player import PATIENCE, Player, acknowledged, shown
from tests.rig.process import until


async def double_tap(player, label, message=None):
    """The messages that the taps wrote."""
    taps = [await player.press(label, message) for _ in range(2)]
    await asyncio.gather(*map(shown, taps))
    return [tap.message for tap in taps]


def public(messages):
    (message,) = [message for message in messages if not message.is_private]
    return message


async def play_out(player):
    while player.screen.legal_arrow():
        await player.type("asdw" * 12)


async def test_a_replay_and_a_daily_are_each_posted_once(discord, player):
    await player.move()
    discord.latency = 0.05
    await player.open("replay")
    assert "replay.gif" in public(await double_tap(player, "Post to the channel")).files
    await play_out(await player.open("daily"))
    assert "daily.png" in public(await double_tap(player, "Share")).files


async def test_cancel_just_after_a_confirmation_does_not_deny_it(discord, player):
    await player.open("privacy")
    await player.click("Erase my data")
    discord.network.set_round_trip(0.35)
    erase, cancel = [await player.press(label) for label in ("Erase everything", "Cancel")]
    await asyncio.gather(shown(erase), acknowledged(cancel))
    await discord.bot.finish_clicks()
    assert "Your data is erased" in player.screen.text and not cancel.written


async def test_a_duel_is_accepted_once_and_has_one_rematch(discord, bot):
    ada, ben = Player(discord, 1), Player(discord, 2)
    discord.latency = 0.05
    card = (await ada.command("duel", opponent=ben)).message
    assert await double_tap(ben, "Accept", card) == [card, card]
    assert card.screen.enabled == ["Play"]
    for player in (ada, ben):
        first, player.message = await double_tap(player, "Play", card)
        assert first.screen.alts == player.screen.alts
    await play_out(ada)
    # A result that only its player could see is still to be posted.
    with without_external_apps(discord):
        await play_out(ben)
        await until(lambda: "Rematch" in discord.posted[-1].screen.buttons)
    async with asyncio.timeout(PATIENCE):
        # The bot may not yet have let go of its claim to post it.
        while (result := (await ada.click("Result")).message).is_private:
            pass
    assert "do you accept" in public(await double_tap(ada, "Rematch", result)).screen.text


async def test_a_puzzle_is_answered_once_and_next_skips_none(discord, bot):
    player = await Player(discord).open("puzzle")
    discord.latency = 0.05
    await double_tap(player, player.screen.enabled[0])
    assert "Puzzles solved: 1" in player.screen.text or "comes back" in player.screen.text
    await double_tap(player, "Next")
    *_, first, second = player.message.history
    assert first.screen.board == second.screen.board
    assert (await player.command("puzzle")).screen.board == first.screen.board


async def test_a_second_tap_from_a_phone_that_is_behind_changes_nothing(discord, player):
    await player.move()
    await player.click("New game")
    start_over = player.screen.buttons["Start over"]["custom_id"]
    dealt = (await player.click("Start over")).screen
    second = await acknowledged(await player.send_id(start_over))
    assert second.callback_type == 6 and player.screen.alts == dealt.alts


async def test_an_answer_on_a_private_copy_is_announced_once(discord, bot):
    ada, ben = Player(discord, 1), Player(discord, 2)
    await ada.command("duel", opponent=ben)
    await ben.open("duel", opponent=ada)
    discord.send([ben.about_to_press("Accept") for _ in range(2)])
    await discord.bot.finish_clicks()
    assert public([message for message in discord.posted if "Play" in message.screen.buttons])


async def test_a_second_tap_posts_what_discord_refused_the_first(discord, bot):
    ada, ben, cat = (Player(discord, number) for number in (1, 2, 3))
    await play_out(await ada.open("daily"))
    await (await ben.open()).move()
    await ben.open("replay")

    async def share():
        (await ada.press("Share")).fault = (502, 0)
        assert not (await ada.click("Share")).message.is_private

    async def challenge():
        (await cat.send_command("duel", opponent=ada)).fault = (502, 0)
        assert not (await cat.command("duel", opponent=ada)).message.is_private

    await asyncio.gather(share(), challenge())
    with discord.network.uploads_held():
        first = await acknowledged(await ben.press("Post to the channel"))
        first.fault = (403, 0)
        second = await acknowledged(await ben.press("Post to the channel"))
    assert not (await shown(second)).message.is_private


@pytest.mark.parametrize("round_trip", [0, 0.35])
async def test_a_double_tap_on_an_old_message_moves_nothing(discord, player, round_trip):
    old = (await player.move()).message
    await (await player.open()).move()
    discord.network.set_round_trip(round_trip)
    first = await player.click("Undo", old)
    player.message = old
    second = player.about_to_press("Undo")
    # As by Discord's clock, however slow this machine is.
    discord.clock_ahead = snowflake_time(first.id).timestamp() + 0.4 - time.time()
    discord.send([second])
    discord.clock_ahead = 0
    await acknowledged(second)
    assert (await player.open()).screen.moves == old.screen.moves == 2
