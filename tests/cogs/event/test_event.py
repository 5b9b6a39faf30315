"""Events, from a manager's box to the winner's post."""

from functools import partial

import pytest

from bot.common.clock import DAY
from bot.game.models import GameSlot
from bot.game.modes import Mode
from tests.cogs.conftest import Chat
from tests.cogs.guilds import catch_up, hire, posts, start_event, with_posts
from tests.cogs.test_double_taps import harm_done
from tests.rig import arrange
from tests.rig.tables import exported


async def finish(world, player, score):
    """End the player's attempt on this score, and return its board."""
    card = await world.command(player, "event")
    await card.press("Play")
    event = await world.env.bot.services.events.latest(world.server.id)
    game = arrange.game_at(arrange.LAST_MOVE, score=score)
    await arrange.put_game(world.database, GameSlot(Mode.EVENT, player.id, event.id), game)
    board = await card.click("Play")
    await board.press("⬅️")
    return board


async def test_an_event_from_start_to_winner(world):
    manager, news = await with_posts(world)
    card = await start_event(world, manager, "  Winter   Cup ")
    assert "🎪 Winter Cup\n" in card.text and "Nobody has scored yet." in card.text
    await catch_up(world)
    (start,) = posts(world, news)
    board = await start.click("Play")
    assert board.is_private and "Ada's event game" in board.text
    assert not {"Undo", "Hint"} & set(board.screen.buttons)

    await finish(world, world.ben, 2000)
    board = await finish(world, world.ada, 3000)
    assert "Your best in this event is 3,000, in place 1." in board.text
    assert not {"Review", "Replay"} & set(board.screen.buttons)
    await board.press("New game")
    assert (board.screen.score, board.screen.best) == (0, 3000)
    await finish(world, world.ada, 100)
    standings = await start.click("Standings")
    assert "🥇 Ada · **3,000**\n🥈 Ben · **2,000**\n-# 2 players" in standings.text
    assert list(standings.screen.buttons) == ["Play"]

    await catch_up(world, DAY)
    await catch_up(world, 120)
    _, end = posts(world, news)
    assert "**Ada** won with 3,000." in end.text
    assert "That event has ended" in (await card.click("Play")).text
    past = await world.command(world.ben, "event")
    assert "No event is running" in past.text and "**Ada** won with 3,000." in past.text
    assert not past.screen.buttons


async def test_an_event_game_sits_beside_the_players_own_and_ranks_nowhere_else(world):
    own = await world.command(world.ada, "2048")
    await start_event(world, hire(world))
    await finish(world, world.ada, 3000)
    assert (await world.command(world.ada, "2048")).screen.board == own.screen.board
    ladders = await world.database.fetch("SELECT ladder FROM scores")
    assert [ladder.partition(":")[0] for (ladder,) in ladders] == ["event"]


async def test_attempts_have_tiles_of_their_own_and_no_seed_leaves_while_it_runs(world):
    await start_event(world, hire(world))
    for player in (world.ada, world.ben):
        await (await (await world.command(player, "event")).click("Play")).move()
    event = await world.env.bot.services.events.latest(world.server.id)
    slots = [GameSlot(Mode.EVENT, player.id, event.id) for player in (world.ada, world.ben)]
    assert len({(await arrange.saved_at(world.database, slot)).game.seed for slot in slots}) == 2
    export = await exported(world.env.bot.services, arrange.actor(world.ada.id, event.ends_at - 1))
    assert [game["seed"] for game in export["games"]] == [None]


async def test_ending_early_asks_first_stops_every_game_and_posts_the_winner(world):
    manager, news = await with_posts(world)
    card = await start_event(world, manager, seconds=30 * DAY)
    await catch_up(world)
    await finish(world, world.ada, 3000)
    board = await (await world.command(world.ben, "event")).click("Play")
    await board.move()
    second_card = await world.command(manager, "event")
    await card.press("End early")
    assert "End Cup now?" in card.text
    await card.press("End the event")
    assert "**Ada** won with 3,000." in card.text
    assert "That event has ended" in (await second_card.click("End early")).text
    await board.move()
    assert board.screen.moves == 1 and "The event has ended." in board.text
    assert "New game" not in board.screen.enabled and "Replay" in board.screen.enabled
    await catch_up(world)
    start, end = posts(world, news)
    assert "**Ada** won" in end.text
    assert start.text == "### 🎪 Cup\n**The event has ended.**"
    assert list(start.screen.buttons) == ["Standings"]
    assert "🎪 Next" in (await start_event(world, manager, "Next")).text
    for old in (start, board):
        final = await old.click("Standings")
        assert final.is_private and final.text == end.text


async def test_the_winner_is_posted_although_the_start_post_cannot_be_edited(world):
    manager, news = await with_posts(world)
    await start_event(world, manager)
    await catch_up(world)
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=404, code=10008)
    await catch_up(world, DAY)
    assert "Nobody won." in posts(world, news)[1].text
    assert "⚠️" not in (await world.command(manager, "setup")).text


async def test_a_server_has_one_event_at_a_time(world):
    manager = hire(world)
    modal = await (await world.command(manager, "event")).press("Start an event")
    card = await start_event(world, manager)
    assert "This event is not being posted" in card.text
    late = await manager.submit_modal(modal, {"name": "Other", "seconds": ["3600"]})
    assert "already running" in Chat(manager, late.response).text


@pytest.mark.parametrize("name", [" ", "\u200b\u202e", "\u3164", "\u2800 \ufe0f"])
async def test_a_blank_name_is_refused(world, name):
    assert "needs a name" in (await start_event(world, hire(world), name)).text


async def test_a_name_stays_text(world):
    manager, news = await with_posts(world)
    await start_event(world, manager, "@everyone\n# [a](http://b) <@1>'; {x}")
    await catch_up(world)
    (start,) = posts(world, news)
    title = "### 🎪 \\@\u200beveryone \\# \\[a\\]\\(http\\:\\/\\/b\\) \\<\\@\u200b1\\>'; {x}"
    assert start.text.splitlines()[0] == title


async def test_a_player_below_the_listed_places_sees_their_own(world):
    await start_event(world, hire(world))
    for number in range(10):
        await finish(world, world.join(f"Rival{number}"), 1000 + number)
    await finish(world, world.ada, 4)
    assert (await world.command(world.ada, "event")).text.endswith(
        "11 players\n**11.** Ada · **4**"
    )


async def test_a_banned_player_is_off_the_standings_and_cannot_play_back_on(world):
    manager = hire(world)
    await start_event(world, manager)
    board = await finish(world, world.ada, 3000)
    question = await world.command(manager, "moderate ban", player=world.ada)
    await question.press(question.screen.enabled[0])
    assert "Its results were removed." in (await world.command(world.ben, "event")).text
    refusal = await board.click("New game")
    assert refusal.message.id != board.message.id and not refusal.screen.buttons
    assert "banned you" in (await (await world.command(world.ada, "event")).click("Play")).text


async def test_a_ban_stops_an_attempt_before_it_can_end_and_offer_another(world):
    manager = hire(world)
    await start_event(world, manager)
    board = await (await world.command(world.ada, "event")).click("Play")
    await board.move()
    await (await world.command(manager, "moderate ban", player=world.ada)).press("Ban player")
    for label in (board.screen.legal_arrow(), "New game"):
        assert "banned you" in (await board.click(label)).text
    assert board.screen.moves == 1

    await world.command(manager, "moderate unban", player=world.ada)
    await board.press("New game")
    await board.press("Start over")
    assert board.screen.moves == 0 and "No longer ranks" not in board.text


async def test_an_attempt_can_be_inspected_once_the_event_has_ended(world):
    manager = hire(world)
    await start_event(world, manager)
    board = await (await world.command(world.ada, "event")).click("Play")
    await board.type("asdw" * 5)
    secret = await world.command(manager, "moderate inspect", player=world.ada)
    assert "games are secret" in secret.text and not secret.message.attachments
    await catch_up(world, DAY)
    shown = await world.command(manager, "moderate inspect", player=world.ada)
    assert f"{board.screen.moves} moves" in shown.text and "Nobody else had" in shown.text


@pytest.mark.parametrize("has_channel", [False, True])
async def test_a_double_tap_on_end_early_does_not_answer_its_question(
    world, async_browser, has_channel
):
    manager = (await with_posts(world))[0] if has_channel else hire(world)
    await start_event(world, manager)
    journey = (partial(world.command, manager, "event"), "End early")
    assert await harm_done(world, async_browser, manager, [journey]) == []


@pytest.mark.parametrize("is_ban", [False, True])
async def test_after_a_reset_or_an_unban_play_deals_a_game_that_counts(world, is_ban):
    manager = hire(world)
    await start_event(world, manager)
    card = await world.command(world.ada, "event")
    await (await card.click("Play")).move(8)
    if is_ban:
        await (await world.command(manager, "moderate ban", player=world.ada)).press("Ban player")
        await world.command(manager, "moderate unban", player=world.ada)
    else:
        await (await world.command(manager, "moderate reset")).press("Reset leaderboard")
    board = await card.click("Play")
    assert board.screen.moves == 0 and "No longer ranks" not in board.text
    await board.move(8)
    assert f"🥇 Ada · **{board.screen.score}**" in (await world.command(world.ben, "event")).text
    assert (await card.click("Play")).screen.moves == 8


async def test_after_a_reset_a_past_event_says_that_its_results_were_removed(world):
    manager = hire(world)
    await start_event(world, manager)
    board = await finish(world, world.ada, 3000)
    await catch_up(world, DAY)
    await (await world.command(manager, "moderate reset")).press("Reset leaderboard")
    for card in (await world.command(world.ben, "event"), await board.click("Standings")):
        assert "Its results were removed." in card.text and "Nobody" not in card.text
