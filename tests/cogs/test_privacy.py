import json

import pytest

from bot.common.clock import DAY
from bot.engine.board import Board
from bot.engine.game import Game, Recording
from bot.features.chat_boards.models import ChatBoard
from bot.features.sessions.service import Site
from bot.features.watching.models import WIN
from bot.game import guild_store
from bot.game.guild_models import Award
from tests.cogs.challenges import erase, finish_daily, tick
from tests.cogs.rankings import manager, ranking, score
from tests.rig import arrange
from tests.rig.arrange import put_game, solo, wander
from tests.rig.tables import dump

# They name nobody: see the migrations.
IMPERSONAL = {
    *("meta", "erasures", "installs", "announcements", "events", "races", "audiences"),
    *("plans", "ping_roles", "pars"),
}


async def leave_traces(world, player):
    """Have the player use every feature that stores something."""
    board = await world.command(player, "2048", size=6)
    await put_game(world.database, solo(player.id), wander((await world.saved(player)).game, 220))
    await board.move(2)
    await board.press("New game")
    await board.press("Start over")
    await board.move()
    await (await world.command(player, "settings")).pick("dark")
    await (await world.command(player, "daily")).move(5)
    await (await world.command(player, "coop")).move()
    await world.command(player, "duel", opponent=world.join("Cy"))
    card = (await world.command(world.ben, "duel", opponent=player)).seen_by(player)
    await card.press("Accept")
    await (await card.click("Play")).move()
    return card


async def export(world, player):
    file = await (await world.command(player, "privacy")).click("Download my data")
    assert file.is_private
    return json.loads(await file.upload())


async def leave_every_trace(world, player):
    """The slower features too."""
    await erase(world, player)
    mo, _ = manager(world)
    await (await world.command(mo, "moderate remove", player=player)).press("Remove scores")
    await leave_traces(world, player)
    await (await finish_daily(world, player, 700)).press("Share")
    await (await world.command(player, "race")).press("Cancel")
    await (await world.command(player, "2048", size=4)).press("Start over")
    lost = wander(Game.new(arrange.SEED), 10_000)
    await put_game(world.database, solo(player.id), lost)
    for command in ("review", "replay"):
        await world.command(player, command)
    actor = arrange.actor(player.id, guild_id=world.server.id, name=player.user.name)
    services = world.env.bot.services
    actor = actor._replace(time=int(services.clock.now()))
    services.sessions.site = Site("https://2048.invalid/")
    link = await services.sessions.link(actor, solo(player.id), "en")
    await services.sessions.enter("", link.partition("#")[2], "one", "Chrome")
    await services.used_guilds.note(actor, "Club", "chat")
    await services.post_requests.add(actor, WIN, 1)
    where = (world.server.id, world.channel.id, 1)
    shown = ChatBoard(solo(player.id), actor.name, "en", *where, False, True, 0, False, "a-token")
    await world.env.bot.services.chat_boards.remember(shown)
    await world.database.commit(
        guild_store.create(world.server.id, "en", 0),
        guild_store.note_role(world.server.id, Award(1, player.id, "week:1")),
        guild_store.add_unreturned(world.server.id),
    )


async def test_the_export_can_replay_a_game_and_has_no_seed_that_is_in_play(world):
    await leave_traces(world, world.ada)
    data = await export(world, world.ada)
    (old,) = [game for game in data["games"] if game["seed"]]
    assert (old["live"], len(data["games"])) == (0, 4)
    recording = Recording(
        bytes.fromhex(old["seed"]), Board.from_rows(old["start"]), old["move_list"]
    )
    assert list(recording.positions())[-1].board.rows == old["board"]
    assert "seed" not in str(data["duels"]) and str(world.ben.id) not in str(data)
    await world.env.advance_time(DAY)
    later = await export(world, world.ada)
    assert [game["mode"] for game in later["games"] if not game["seed"]] == ["solo"]


async def test_every_table_that_holds_the_player_is_exported_and_then_erased(world):
    player = world.join("Unmistakable")
    await (await world.command(world.ben, "2048")).move(3)
    bens = await world.saved(world.ben)
    await leave_every_trace(world, player)
    before = await dump(world.database)
    holding = {table for table, rows in before.items() if str(player.id) in str(rows)}
    # A new table fails here until it is filled above, or is listed as naming nobody.
    assert set(before) - holding - IMPERSONAL == {"moves"} and before["moves"]
    data = await export(world, player)
    assert all(data.values()) and holding - set(data) == {"servers"}
    assert "a-token" in str(before) and "a-token" not in str(data)
    assert data["champion_roles"][0]["week"] == "week:1"
    await erase(world, player)
    await tick(world)
    after = str(await dump(world.database))
    for trace in (player.id, "Unmistakable", *(game["id"] for game in data["games"])):
        assert str(trace) in str(before) and str(trace) not in after
    assert await world.saved(world.ben) == bens
    await world.env.advance_time(60)
    assert (await world.command(world.ben, "coop")).screen.moves == 1


async def test_a_server_that_removed_the_bot_is_in_no_table_after_30_days(world):
    await leave_every_trace(world, world.ada)
    away, channel = world.elsewhere(world.ada)
    await score(world, away, 300, channel)
    games = len((await dump(world.database))["games"])
    world.env.backend.remove_guild(world.server.id)
    await world.env.settle()
    ((left_at,),) = await world.database.fetch("SELECT MAX(idle_since) FROM installs")
    await world.env.advance_time(31 * DAY)
    for _ in range(2):
        await world.env.bot.services.scheduler.tick(left_at + 30 * DAY + 60)
    after = await dump(world.database)
    assert [table for table in after if str(world.server.id) in str(after[table])] == []
    assert "Ben" not in str(after) and len(after["games"]) == games
    assert "Ada · **300**" in await ranking(world, away, channel=channel)


async def test_erasing_needs_its_confirmation_and_old_boards_then_say_so(world):
    board = await world.command(world.ada, "2048")
    await board.move()
    notice = await world.command(world.ada, "privacy")
    await notice.press("Erase my data")
    await notice.press("Cancel")
    await board.move()
    assert board.screen.moves == 2
    await erase(world, world.ada)
    assert "no longer here" in (await board.click("Undo")).text


async def test_erasing_forfeits_an_open_duel(world):
    card = (await leave_traces(world, world.ada)).seen_by(world.ben)
    await erase(world, world.ada)
    board = await card.click("Play")
    while board.screen.legal_arrow():
        result = await board.type("asdw" * 12)
    assert "Ben vs A former player" in result.text and "Ben wins by forfeit" in result.text
    assert "Rematch" not in result.screen.buttons


async def test_a_daily_played_again_after_an_erase_is_practice(world):
    first = await world.command(world.ada, "daily")
    start = first.screen.board
    await first.move(3)
    for _ in range(2):
        await erase(world, world.ada)
        assert str(world.ada.id) not in str(await dump(world.database))
        again = await world.command(world.ada, "daily")
        assert again.screen.board == start and "Practice: this does not rank" in again.text
        while again.screen.legal_arrow():
            await again.type("asdw" * 12)
        assert "neither ranked nor shared" in again.text and "Share" not in again.screen.buttons
        assert (await dump(world.database))["scores"] == []
    assert "Practice" not in (await world.command(world.ben, "daily")).text

    await world.env.advance_time(DAY)
    await tick(world)
    assert "attempt" not in str((await dump(world.database))["meta"])
    assert "Practice" not in (await world.command(world.ada, "daily")).text


async def test_an_erased_daily_cannot_be_shared_from_its_old_board(world):
    board = await finish_daily(world, world.ada, 700)
    await erase(world, world.ada)
    refusal = await board.click("Share")
    assert refusal.is_private and "neither ranked nor shared" in refusal.text


async def test_an_open_challenges_moves_wait_with_its_seed(world):
    async def challenges():
        games = (await export(world, world.ada))["games"]
        return [game for game in games if game["mode"] in ("daily", "duel")]

    await leave_traces(world, world.ada)
    secrets = ("start", "board", "move_list", "seed")
    assert [[game[name] for name in secrets] for game in await challenges()] == [[None] * 4] * 2
    await world.env.advance_time(DAY)
    assert [len(game["move_list"]) for game in await challenges()] == [5, 1]


@pytest.mark.parametrize("has_finished", [False, True])
async def test_an_erase_shows_on_a_duels_card_with_nobody_asking(world, has_finished):
    card = await world.command(world.ada, "duel", opponent=world.ben)
    await card.seen_by(world.ben).press("Accept")
    board = await card.seen_by(world.ben).click("Play")
    while has_finished and board.screen.legal_arrow():
        await board.type("asdw" * 12)
    await erase(world, world.ada)
    (duel,) = (await dump(world.database))["duels"]
    assert duel["state"] == ("settled" if has_finished else "playing")
    await tick(world)
    assert "Ada" not in card.text and ("Ben wins by forfeit" in card.text) == has_finished


async def test_every_statement_that_adds_a_players_data_says_whose(world, monkeypatch):
    """Or else it could land after that player's erase."""
    player, seen = world.join("Cleo"), []
    database = world.env.bot.database
    commit = database._commit
    monkeypatch.setattr(database, "_commit", lambda *each: seen.extend(each) or commit(*each))
    await leave_every_trace(world, player)
    adding = [
        each for each in seen if each.sql.startswith("INSERT") and player.id in each.arguments
    ]
    unsaid = {each.sql.split()[2] for each in adding if player.id not in each.players}
    # A manager's removal and the order to take a role back have to outlast an erase.
    assert len(adding) > 20 and unsaid == {"removals", "announcements"}
