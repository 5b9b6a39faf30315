from contextlib import aclosing
from itertools import pairwise

import pytest

from bot.common.errors import HostError
from bot.db.address import database_at
from bot.db.copy import copy_database
from bot.db.database import Statement
from bot.engine.board import Direction
from bot.features.duels.models import Duelist
from bot.services import Services
from tests.rig.arrange import actor, fill_scores, move, opened, solo


async def contents(database):
    return {
        table: sorted(map(repr, map(tuple, await database.fetch(f"SELECT * FROM {table}"))))
        for table in await database.tables()
    }


async def fill_empty_tables(database, tmp_path):
    """A row in each table that has none, so that a table added later is tested too."""
    samples = {"INTEGER": 2**62, "TEXT": "Zoë", "BLOB": b"\0\xff"}
    async with opened(tmp_path / "schema.db") as schema:
        for table, rows in (await contents(database)).items():
            if not rows:
                kinds = await schema.fetch("SELECT type FROM pragma_table_info(?1)", table)
                places = ", ".join(f"?{column + 1}" for column in range(len(kinds)))
                values = [samples[kind] for (kind,) in kinds]
                await database.commit(Statement(f"INSERT INTO {table} VALUES ({places})", values))


@pytest.fixture(params=["from sqlite", "from postgres"])
async def source(request, tmp_path):
    is_sqlite = request.param == "from sqlite"
    address = tmp_path / "s.db" if is_sqlite else request.getfixturevalue("postgres").new_database()
    async with opened(address) as database:
        services = Services(database)
        await services.games.open(actor(), solo(1), size=6)
        await move(services, solo(1), list(Direction) * 60, name="Zoë 🎲")
        await services.daily.enter(actor())
        await services.duels.challenge(actor(), Duelist(2, "Ben"))
        await services.preferences.choose(1, "private", True)
        await fill_scores(database, 11, [(player, 4) for player in range(2500)])
        await fill_empty_tables(database, tmp_path)
        yield database


async def test_everything_is_copied_in_batches(source, address):
    steps = []
    async with aclosing(database_at(address, create=True)) as target:
        rows = await copy_database(source, target, lambda *step: steps.append(step))
        assert await contents(target) == await contents(source)
    assert all((await contents(source)).values())
    assert steps[-1] == (2 * rows, 2 * rows)
    assert max(after[0] - before[0] for before, after in pairwise(steps)) == 1000


async def test_a_target_with_data_is_refused(source, database):
    await fill_scores(database, 1, [(1, 4)])
    before = await contents(database)
    with pytest.raises(HostError, match="already has data"):
        await copy_database(source, database, print)
    assert await contents(database) == before


async def test_an_interrupted_copy_leaves_nothing_and_can_be_run_again(source, database):
    def interrupt(handled, total):
        if handled > total * 0.9:
            raise InterruptedError

    before = await contents(database)
    with pytest.raises((InterruptedError, HostError)):
        await copy_database(source, database, interrupt)
    assert await contents(database) == before
    await copy_database(source, database, print)
    assert await contents(database) == await contents(source)


async def test_a_copy_that_differs_is_not_kept(source, tmp_path):
    async with opened(tmp_path / "target.db") as target:
        await target.run_script(
            "CREATE TRIGGER spoil AFTER INSERT ON games BEGIN UPDATE games SET score = -1; END;"
        )
        with pytest.raises(HostError, match="table games differs"):
            await copy_database(source, target, print)
        assert await target.fetch("SELECT * FROM duels") == []
