import json

from bot.engine.board import Board
from bot.engine.game import Recording
from bot.records import DAY
from bot.store.personal import OWNED_TABLES
from bot.store.schema import LEDGER
from tests.rig.arrange import seat_game, solo, wander


async def leave_traces(world, player):
    """Have the player use every feature that stores something."""
    board = await world.command(player, "2048", size=6)
    await seat_game(world.database, solo(player.id), wander((await world.saved(player)).game, 220))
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


async def erase(world, player):
    notice = await world.command(player, "privacy")
    await notice.press("Erase my data")
    await notice.press("Erase everything")


async def dump(world):
    tables = set(await world.database.tables()) - {LEDGER}
    return {
        table: [tuple(row) for row in await world.database.fetch(f"SELECT * FROM {table}")]
        for table in tables
    }


async def test_the_export_has_everything_but_seeds_in_play(world):
    await leave_traces(world, world.ada)
    data = await export(world, world.ada)
    holding = {
        table for table, rows in (await dump(world)).items() if str(world.ada.id) in str(rows)
    }
    assert holding <= set(data)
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


async def test_after_erasing_no_table_holds_the_player(world):
    player = world.join("Unmistakable")
    await (await world.command(world.ben, "2048")).move(3)
    bens = await world.saved(world.ben)
    await leave_traces(world, player)
    before = await dump(world)
    game_ids = [game["id"] for game in (await export(world, player))["games"]]
    await erase(world, player)
    after = str(await dump(world))
    for trace in (player.id, "Unmistakable", *game_ids):
        assert str(trace) in str(before) and str(trace) not in after
    assert await world.saved(world.ben) == bens
    await world.env.advance_time(60)
    assert (await world.command(world.ben, "coop")).screen.moves == 1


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
    assert "erased" in (await result.click("Rematch")).text


async def test_every_table_with_a_player_is_exported_and_erased(world):
    rows = await world.database.fetch(
        """SELECT t.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c
           WHERE t.type = 'table' AND c.name = 'player_id'"""
    )
    assert {table for (table,) in rows} == set(OWNED_TABLES)
