import re
from dataclasses import replace

import pytest
from discord import ButtonStyle

from bot.coach.search import best_move
from bot.common.clock import DAY
from bot.engine.board import Direction
from bot.engine.game import Game
from bot.features.coaching import store as coaching_store
from bot.i18n.text import date_at
from tests.cogs.challenges import erase
from tests.cogs.coaching import finish, lost_game, play_daily
from tests.rig import strategies
from tests.rig.arrange import LAST_MOVE, NOON, SEED, game_at, put_game, solo, wander
from tests.rig.screen import ARROWS

# The coach's workers are processes.


def highlighted(board):
    buttons = board.screen.buttons.items()
    return [label for label, button in buttons if button["style"] == ButtonStyle.success.value]


async def test_a_hint_shows_until_the_next_move_and_is_counted_once(world):
    board = await world.game(world.ada, "128 64 32 16/2 4 8 16/0 0 2 4/0 0 0 2")
    hint = best_move(board.screen.board)
    await board.press("Hint")
    await board.press("Hint")
    for shown in (board, await world.command(world.ada, "2048")):
        assert f"Hint: {hint.word}" in shown.text and highlighted(shown) == [ARROWS[hint]]
    assert (await world.saved(world.ada)).hints == 1
    await board.press(ARROWS[hint])
    assert "Hint:" not in board.text and highlighted(board) == []


async def test_a_review_has_accuracy_a_graph_and_three_moves_in_the_order_played(world):
    board = await lost_game(world)
    review = await board.click("Review")
    assert review.is_private and f"Own game · {date_at(NOON)}" in review.text
    lost = [int(move) for move in re.findall(r"\d+", re.search(r"was lost .*?\.", review.text)[0])]
    assert "The red band is" in review.text and "Undo after a review" in review.text
    moves = [int(move) for move in re.findall(r"\d\. Move (\d+)\*\*: you played", review.text)]
    assert len(moves) == 3 and moves == sorted(moves)
    assert any(lost[0] <= move <= lost[-1] <= board.screen.moves for move in moves)
    assert len(review.screen.alts) == len(review.message.attachments) == 4
    assert review.screen.alts[0].startswith("How the position held up")
    assert all(alt.count("Row 1") == 3 for alt in review.screen.alts[1:])


async def test_a_short_game_gets_no_mark_and_no_advice(world):
    await put_game(world.database, solo(world.ada.id), wander(Game.new(SEED), 30))
    board = await world.command(world.ada, "2048")
    await board.press("New game")
    await board.press("Start over")
    review = await world.command(world.ada, "review")
    assert "too little to judge" in review.text
    assert "%" not in review.text and "corner" not in review.text
    assert (await coaching_store.progress(world.database, world.ada.id)).accuracies == []


async def test_a_proven_mistake_is_shown_with_its_proof_however_short_the_game(world):
    await put_game(world.database, solo(world.ada.id), game_at(LAST_MOVE).move(Direction.LEFT))
    review = await world.command(world.ada, "review")
    assert "within three moves is 100% with ⬅️\xa0Left, and 0% with ⬆️\xa0Up." in review.text


@pytest.mark.parametrize("style", ["words", "grid"])
async def test_a_review_follows_the_players_style(world, style):
    await world.env.bot.services.preferences.choose(world.ada.id, "style", style)
    review = await (await lost_game(world)).click("Review")
    assert not review.message.attachments and "How the position held up" in review.text
    assert review.text.count("Row 1" if style == "words" else "```\n ") == 9


async def test_review_offers_the_recent_games_that_it_can_judge(world):
    assert "no game for that yet" in (await world.command(world.ada, "review")).text
    scores = []
    for size, seed in ((4, 0), (4, 1), (3, 0)):
        board = await lost_game(world, size, seed)
        scores.append(board.screen.score)
        await board.press("New game")
    review = await world.command(world.ada, "review")
    assert f"Score {scores[1]:,} in" in review.text
    assert "Your last game was **Own game · 3×3" in review.text
    assert len(review.screen.menus[0]["options"]) == 2
    assert f"Score {scores[0]:,} in" in (await review.pick(f"{scores[0]:,} ·")).text


async def test_another_size_has_no_review_button_and_the_command_says_why(world):
    board = await lost_game(world, size=3)
    assert "Review" not in board.screen.buttons and "Replay" in board.screen.buttons
    assert "only 4×4" in (await world.command(world.ada, "review")).text


async def test_a_game_that_undo_brought_back_is_not_reviewed(world):
    # A review would be hints for the moves that undo can reach.
    old = await lost_game(world)
    saved = await world.saved(world.ada)
    await put_game(world.database, saved.slot, saved.game.undo())
    for answer in (await old.click("Review"), await world.command(world.ada, "review")):
        assert answer.text.startswith("That game is still going")


async def test_nobody_else_studies_your_game(world):
    board = (await lost_game(world)).seen_by(world.ben)
    for label in ("Review", "Replay"):
        assert "not one of your games" in (await board.click(label)).text


async def test_review_just_after_a_daily_says_why_that_must_wait(world):
    await play_daily(world, world.ada)
    wait = f"**Daily · {date_at(int(world.env.now().timestamp()))}** has to wait"
    for command in ("review", "replay"):
        assert (await world.command(world.ada, command)).text.startswith(wait)
    await lost_game(world)
    review = await world.command(world.ada, "review")
    assert "**Own game ·" in review.text and wait in review.text and not review.screen.menus
    await world.env.advance_time(60)
    await (await world.command(world.ada, "2048")).press("New game")
    await lost_game(world)
    assert wait not in (await world.command(world.ada, "review")).text


async def test_a_closed_daily_is_compared_with_the_winners_and_never_graded(world):
    lost = await play_daily(world, world.ada)
    won = await play_daily(world, world.ben, strategies.look_ahead)
    assert won.tally > lost.tally
    await world.env.advance_time(DAY)
    review = await world.command(world.ada, "review")
    assert (
        "**Daily ·" in review.text and f"{lost.tally} points in {lost.moves} moves" in review.text
    )
    assert f"🥇 **Ben** · {won.tally} points in {won.moves} moves" in review.text
    assert "The gap opened most" in review.text and "The grey band" in review.text
    assert "Accuracy" not in review.text and "Try it" not in review.screen.buttons
    assert f"{won.tally:,} at move {won.moves}" in review.screen.alts[0]
    assert await world.database.fetch("SELECT * FROM studies") == []

    winners = await world.command(world.ben, "review")
    assert "🥈 **Ada**" in winners.text and "The gap opened most" in winners.text
    assert "no other game here" in (await world.dm(world.ada, "review")).text


async def test_a_duel_is_compared_with_the_opponents_game(world):
    card = await world.command(world.ada, "duel", opponent=world.ben)
    await card.seen_by(world.ben).press("Accept")
    await finish(world, await card.click("Play"), "duel")
    assert "has to wait" in (await world.command(world.ada, "review")).text
    board = await card.seen_by(world.ben).click("Play")
    won = await finish(world, board, "duel", strategies.look_ahead)
    result = await card.click("Result")
    review = await result.click("Review")
    assert review.is_private and "**Duel ·" in review.text
    onlookers = await card.seen_by(world.join("Cy")).click("Result")
    assert "You made no move" in (await onlookers.click("Review")).text
    assert f"\n**Ben** · {won.tally} points in" in review.text

    await erase(world, world.ben)
    assert "no other game here" in (await world.command(world.ada, "review")).text


async def test_a_game_with_a_move_limit_is_not_graded_whatever_its_mode(world):
    game = wander(replace(Game.new(SEED), move_limit=40), 40)
    await put_game(world.database, solo(world.ada.id), game)
    review = await world.command(world.ada, "review")
    assert "running total" in review.text and "was better" not in review.text


async def test_the_game_that_ended_last_is_reviewed_and_dated_by_its_end(world):
    board = await world.game(world.ada, LAST_MOVE)
    await world.env.advance_time(60)
    await play_daily(world, world.ada)
    await world.env.advance_time(2 * DAY)
    await board.press(ARROWS[Direction.LEFT])
    today = date_at(int(world.env.now().timestamp()))
    assert f"**Own game · {today}**" in (await world.command(world.ada, "review")).text
    await board.press("New game")
    await world.env.advance_time(5)
    await board.move(1)
    _, first, second = (await world.command(world.ada, "replay")).screen.menus[0]["options"]
    assert first["default"] and first["label"].endswith(today) and "Daily" in second["label"]


async def test_after_erasing_review_and_post_say_so(world):
    board = await lost_game(world)
    replay = await board.click("Replay")
    card = await world.command(world.ada, "duel", opponent=world.ben)
    await card.seen_by(world.ben).press("Accept")
    for player in (world.ada, world.ben):
        await finish(world, await card.seen_by(player).click("Play"), "duel")
    result = await card.click("Result")
    await erase(world, world.ada)
    for message, label in ((board, "Review"), (replay, "Post to the channel"), (result, "Review")):
        assert "rasing your data deleted" in (await message.click(label)).text
