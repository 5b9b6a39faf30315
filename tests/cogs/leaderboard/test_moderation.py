import pytest

from bot.common.clock import DAY
from bot.db.database import Statement
from tests.cogs.challenges import accepted, erase, finish_daily, finish_duel
from tests.cogs.rankings import manager, ranking, score

BARRED = "No longer ranks here"
CONFIRMATIONS = {"remove": "Remove scores", "reset": "Reset leaderboard", "ban": "Ban player"}


@pytest.fixture
def mo(world):
    return manager(world)[0]


async def ask(world, mo, action, player=None):
    options = {} if action == "reset" else {"player": player or world.ada}
    return await world.command(mo, f"moderate {action}", **options)


async def moderate(world, mo, action):
    return await (await ask(world, mo, action)).click(CONFIRMATIONS[action])


async def start_over(board):
    await board.press("New game")
    await board.press("Start over")
    while not board.screen.score:
        await board.move()


async def test_a_manager_removes_one_player_from_every_ranking_here(world):
    mo, _ = manager(world)
    away, channel = world.elsewhere(world.ada)
    for actor, where in ((world.ben, None), (world.ada, None), (away, channel)):
        await score(world, actor, 300, where)
    await (await world.command(world.ada, "daily")).type("wasd" * 5)
    await (await world.command(world.ada, "coop")).move()
    question = await world.command(mo, "moderate remove", player=world.ada)
    assert question.is_private and "Ada" in await ranking(world, mo, "daily")
    await question.press("Remove scores")
    for ladder in ("Best score", "Unassisted", "This week", "daily"):
        assert "Ada" not in await ranking(world, mo, ladder)
    await world.env.advance_time(60)
    assert "Last move" not in (await world.command(mo, "coop")).text
    assert "Ben" in await ranking(world, mo)
    assert "Ada" in await ranking(world, away, channel=channel)


async def test_a_reset_needs_its_confirmation_and_spares_games_and_other_servers(world):
    mo, _ = manager(world)
    away, channel = world.elsewhere(world.ben)
    await score(world, world.ada, 300)
    await score(world, away, 300, channel)
    await (await world.command(mo, "moderate reset")).press("Cancel")
    assert "Ada" in await ranking(world, mo)
    await (await world.command(mo, "moderate reset")).press("Reset leaderboard")
    assert "Nobody" in await ranking(world, mo)
    assert "Ben" in await ranking(world, away, channel=channel)
    assert (await world.saved(world.ada)).best == 300


async def test_the_permission_is_checked_when_the_action_runs(world):
    mo, role = manager(world)
    await score(world, world.ada, 300)
    questions = {
        "Reset leaderboard": await world.command(mo, "moderate reset"),
        "Remove scores": await world.command(mo, "moderate remove", player=world.ada),
        "Ban player": await world.command(mo, "moderate ban", player=world.ada),
    }
    inspection = await world.command(mo, "moderate inspect", player=world.ada)
    world.env.backend.get_guild(world.server.id).members[mo.id].role_ids.remove(role.id)
    assert "Manage Server" in (await inspection.pick("Week")).text
    for label, question in questions.items():
        assert "Manage Server" in (await question.click(label)).text
    assert "Ada" in await ranking(world, mo)


async def test_opening_the_command_to_everyone_does_not_grant_the_power(world):
    assert "moderate reset" not in world.ben.available_commands(world.channel)
    (command,) = [c for c in await world.env.bot.tree.fetch_commands() if c.name == "moderate"]
    world.server.set_command_permissions(command, {world.ben: True})
    for action in ("remove", "reset", "ban", "unban", "inspect"):
        assert "Manage Server" in (await ask(world, world.ben, action)).text


@pytest.mark.parametrize("action", ["remove", "reset"])
async def test_a_game_begun_before_never_ranks_here_again_and_says_so(world, mo, action):
    board = await score(world, world.ada, 9000)
    await moderate(world, mo, action)
    await board.press("Undo")
    await board.press("⬅️")
    assert BARRED in board.text and board.screen.score == 9000
    assert "Nobody" in await ranking(world, mo)
    away, channel = world.elsewhere(world.ada)
    elsewhere = await world.command(away, "2048", channel)
    await elsewhere.move()
    assert BARRED not in elsewhere.text and "Ada · **9," in await ranking(
        world, away, None, channel
    )
    board = await world.command(world.ada, "2048")
    await start_over(board)
    assert BARRED not in board.text
    assert f"Ada · **{board.screen.score}**" in await ranking(world, mo)


@pytest.mark.parametrize("action", CONFIRMATIONS)
async def test_neither_a_removed_daily_nor_a_duel_under_way_comes_back(world, mo, action):
    await finish_daily(world, world.ada, 700)
    card = await accepted(world)
    await finish_duel(world, card, world.ada, 700)
    await moderate(world, mo, action)
    assert BARRED in (await world.command(world.ada, "daily")).text
    assert "Ada wins" in (await finish_duel(world, card, world.ben, 600)).text
    assert "Nobody" in await ranking(world, mo)
    assert await world.database.fetch("SELECT * FROM members") == []


async def test_a_duel_begun_after_a_reset_counts(world, mo):
    await moderate(world, mo, "reset")
    card = await accepted(world)
    await finish_duel(world, card, world.ada, 700)
    await finish_duel(world, card, world.ben, 600)
    assert "Ada · **1 win**" in await ranking(world, mo)


async def test_a_removal_names_the_player_and_what_was_removed(world, mo):
    nothing = await moderate(world, mo, "remove")
    assert nothing.text == "### Ada\nThis player had no scores here, so none were removed."
    await score(world, world.ada, 1500)
    await finish_daily(world, world.ada, 700)
    removal = await moderate(world, mo, "remove")
    *heading, best, unassisted, daily, week = removal.text.splitlines()
    assert heading == ["### Ada", "Removed 4 scores:"]
    assert (best, unassisted) == ("- Best score · 1,500", "- Unassisted score · 1,500")
    assert daily.startswith("- Daily of") and daily.endswith("700") and week.startswith("- Week of")


@pytest.mark.parametrize("action", CONFIRMATIONS)
async def test_a_second_confirmation_takes_nothing_that_was_scored_since(world, mo, action):
    board = await score(world, world.ada, 300)
    first, second = [await ask(world, mo, action) for _ in range(2)]
    await first.press(CONFIRMATIONS[action])
    await start_over(board)
    before = await ranking(world, mo)
    assert ("Ada" in before) == (action != "ban")
    assert (await second.click(CONFIRMATIONS[action])).text == "That has been done already."
    assert await ranking(world, mo) == before


async def test_a_ban_keeps_a_player_off_until_it_is_lifted(world, mo):
    board = await score(world, world.ada, 300)
    coop = (await world.command(world.ben, "coop")).seen_by(world.ada)
    await coop.move()
    assert "Ada\nThis player is **banned**" in (await moderate(world, mo, "ban")).text
    assert "already" in (await ask(world, mo, "ban")).text
    await moderate(world, mo, "reset")
    await start_over(board)
    assert BARRED in board.text and "Nobody" in await ranking(world, mo)
    other_channel = world.server.create_text_channel("other")
    for refusal in (
        await coop.click(coop.screen.legal_arrow()),
        await world.command(world.ada, "coop"),
        await world.command(world.ada, "coop", other_channel),
    ):
        assert refusal.is_private and "banned you" in refusal.text
    assert coop.screen.moves == 1
    away, channel = world.elsewhere(world.ada)
    await (await world.command(away, "coop", channel)).move()

    assert "Ada is no longer banned" in (await ask(world, mo, "unban")).text
    assert (await ask(world, mo, "unban")).text == "Ada is not banned."
    await board.move()
    assert BARRED in board.text and "Nobody" in await ranking(world, mo)
    await start_over(board)
    await coop.move()
    assert "Ada" in await ranking(world, mo) and coop.screen.moves == 2


async def test_erasing_does_not_lift_a_ban(world, mo):
    assert "Ada\nThis player is **banned**" in (await moderate(world, mo, "ban")).text
    await erase(world, world.ada)
    assert BARRED in (await world.command(world.ada, "2048")).text
    assert "banned you" in (await world.command(world.ada, "coop")).text


async def test_inspect_shows_the_game_that_made_the_score_and_not_a_later_one(world, mo):
    assert "Ada\nThis player has no ranked game" in (await ask(world, mo, "inspect")).text
    board = await world.command(world.ada, "2048")
    await board.move(9)
    await board.press("Undo")
    await world.env.advance_time(120)
    await board.move(12)
    best = board.screen.score
    await start_over(board)
    shown = await ask(world, mo, "inspect")
    assert shown.is_private and f"Ada\nBest score · **{best}**" in shown.text
    for fact in ("20 moves in 2 minutes", "a minute: 10", "Undos: 1 · Hints: 0", "Nobody else had"):
        assert fact in shown.text
    assert (await shown.upload()).startswith(b"GIF8")
    assert "20 moves" in (await shown.pick("Week of")).text and "Week of" in shown.text


async def test_inspect_finds_a_copied_daily_but_only_once_it_has_closed(world, mo):
    stranger, channel = world.elsewhere(world.join("Stranger"))
    copied = "asdw" * 5
    for player, moves in ((world.ada, copied + "a"), (world.ben, copied + "s"), (mo, "dsaw" * 5)):
        await (await world.command(player, "daily")).type(moves)
    await (await world.command(stranger, "daily", channel)).type(copied)
    secret = await ask(world, mo, "inspect")
    assert "games are secret" in secret.text and not secret.message.attachments
    assert "move" not in secret.text and "Ben" not in secret.text
    await world.env.advance_time(DAY)
    shown = await ask(world, mo, "inspect")
    assert "**20 of 21 moves**\nIn this server: Ben\nPlayers not named here: 1\n" in shown.text
    assert "Stranger" not in shown.text
    assert "No other player" in (await ask(world, mo, "inspect", mo)).text


async def test_inspecting_a_damaged_game_offers_the_manager_no_new_one(world, mo):
    await score(world, world.ada, 300)
    await world.database.commit(Statement("UPDATE games SET state = ?1", (b"broken",)))
    shown = await ask(world, mo, "inspect")
    assert "cannot be shown" in shown.text and not shown.screen.buttons
