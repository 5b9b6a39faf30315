"""Services and store, on SQLite and on PostgreSQL."""

import pytest

from bot.services import Services
from tests.rig.arrange import opened


@pytest.fixture
async def services(database):
    services = Services(database)
    yield services
    await services.coach.close()


@pytest.fixture
async def twin(address, database):
    """The services of a second process, on its own connections to the same database."""
    async with opened(address) as second:
        yield Services(second)
