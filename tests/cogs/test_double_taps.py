"""Where the second tap of a double tap lands, once the first has changed the message."""

from functools import partial

import discord
import pytest

from bot.common.clock import DAY
from bot.engine.board import Direction
from tests.cogs.challenges import accepted, finish_daily, finish_duel
from tests.cogs.coaching import lost_game
from tests.cogs.phone import WIDTHS, phone_of
from tests.cogs.play.test_phone_boards import rows
from tests.rig.arrange import LAST_MOVE

DESKTOP = 760
# They only ask, show, or take a question back.
HARMLESS = {
    *("New game", "Keep playing", "Cancel", "Erase my data"),
    *("Download my data", "Type moves", "Review"),
    *("Posts", "Channels", "Champion", "Language", "⚠️ Posts", "⚠️ Champion"),
}


def overlap(one, other, shift):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    down = min(one["bottom"] + shift, other["bottom"]) - max(one["top"] + shift, other["top"])
    return across > 0 and down > 0


def under(tapped, buttons, shift):
    return [each["label"] for each in buttons if each["enabled"] and overlap(tapped, each, shift)]


def showing(world, chat):
    """A way to open a card that its buttons leave as it is."""

    async def open_card():
        return chat.seen_by(world.ada)

    return open_card


async def harm_done(world, browser, viewer, journeys):
    """Each journey is a way to open a card, and the labels to press on it."""
    taps = []
    for open_card, *labels in journeys:
        # Two messages, so that one page shows the card before the last tap and after it.
        before = await open_card()
        for label in labels[:-1]:
            await before.press(label)
        after = await open_card()
        for label in labels[:-1]:
            await after.press(label)
        answer = await after.click(labels[-1])
        # A new message pushes the old one up, and ends where that one did.
        is_new = answer.message.id != after.message.id
        taps.append((before, labels[-1], answer, is_new))
    harm = []
    async with phone_of(world, browser, viewer) as phone:
        for width in (*WIDTHS, DESKTOP):
            await phone.resize(width)
            for before, label, after, is_new in taps:
                old_height, old_buttons = await phone.buttons(before)
                height, buttons = await phone.buttons(after)
                (tapped,) = [button for button in old_buttons if button["label"] == label]
                for anchor, shift in (("top", 0), ("bottom", height - old_height))[is_new:]:
                    hit = under(tapped, buttons, shift)
                    if is_new:
                        hit += under(tapped, old_buttons, height)
                    elif tapped["top"] + shift < 0:
                        hit.append("the message above")
                    harm += [(width, anchor, label, each) for each in hit if each not in HARMLESS]
    return harm


@pytest.mark.parametrize("style", ["picture", "no upload", "readers"])
async def test_on_a_board(world, async_browser, style):
    await (await world.command(world.ada, "settings")).pick(style)

    async def board(size):
        board = await world.game(world.ada, rows(size, [2, 4, 8]), score=100)
        await board.press(board.screen.arrow(Direction.DOWN))
        return board

    async def asking_for_another_size():
        await board(4)
        return await world.command(world.ada, "2048", size=8)

    async def nearly_over():
        return await world.game(world.ada, LAST_MOVE, score=100)

    left = (await nearly_over()).screen.arrow(Direction.LEFT)
    journeys = [(nearly_over, left), (nearly_over, left, "New game")]
    for size in (3, 4):
        journeys.append((partial(board, size), "New game"))
    for answer in ("Keep playing", "Start over"):
        journeys.append((asking_for_another_size, answer))
        journeys += [(partial(board, size), "New game", answer) for size in (3, 4)]
    assert await harm_done(world, async_browser, world.ada, journeys) == []


async def test_on_erasing_and_moderation(world, async_browser):
    role = world.server.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
    manager = world.join("Mia", roles=[role])
    privacy = partial(world.command, manager, "privacy")
    remove = partial(world.command, manager, "moderate remove", player=world.ben)
    reset = partial(world.command, manager, "moderate reset")
    journeys = [
        (privacy, "Erase my data"),
        (privacy, "Erase my data", "Cancel"),
        (privacy, "Erase my data", "Erase everything"),
        (remove, "Cancel"),
        (remove, "Remove scores"),
        (reset, "Cancel"),
        (reset, "Reset leaderboard"),
    ]
    assert await harm_done(world, async_browser, manager, journeys) == []


async def test_where_the_answer_is_a_new_message(world, async_browser):
    card = await accepted(world)
    board = await finish_duel(world, card, world.ada, 600)
    result = await finish_duel(world, card, world.ben, 700)
    journeys = [
        (showing(world, board), "Result"),
        (showing(world, result), "Rematch"),
        (partial(lost_game, world, 3), "Replay"),
    ]
    assert await harm_done(world, async_browser, world.ada, journeys) == []


@pytest.mark.parametrize("style", ["picture", "no upload", "readers"])
async def test_play_neither_moves_in_a_daily_nor_shares_it(world, async_browser, style):
    await (await world.command(world.ada, "settings")).pick(style)
    yesterdays = await world.command(world.ada, "daily")
    await yesterdays.type("asdw")
    await world.env.advance_time(DAY)
    await yesterdays.press(yesterdays.screen.arrow(Direction.LEFT))
    shared = await (await finish_daily(world, world.ben, 700)).click("Share")
    journeys = [(showing(world, card), "Play") for card in (yesterdays, shared)]
    assert await harm_done(world, async_browser, world.ada, journeys) == []
    await finish_daily(world, world.ada, 600)
    assert await harm_done(world, async_browser, world.ada, journeys) == []
