import pytest
from hypothesis import settings

from bot.services import Services
from tests.rig.arrange import opened
from tests.rig.browser import async_chromium, chromium
from tests.rig.postgres import find_binaries, postgres_server
from tests.rig.programs import skip_without

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A test is slow if it starts a process, a browser or PostgreSQL, or if it is marked so.
SLOW_FIXTURES = {"new_bot", "browser", "async_browser", "postgres", "own_postgres", "release"}
# Each test in simcord builds a whole bot, so the quick check takes only the board's.
QUICK_CHATS = {"test_board.py", "test_notices.py"}


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of the quick check")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        is_feature = "world" in item.fixturenames and item.path.name not in QUICK_CHATS
        if is_feature or SLOW_FIXTURES & {*item.fixturenames} or "postgres" in str(parameters):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def postgres():
    with postgres_server(find_binaries() or skip_without("PostgreSQL")) as server:
        yield server


@pytest.fixture
def own_postgres():
    """A server to crash.

    After a crash PostgreSQL syncs every file that it has. On the shared server, with the
    databases of all earlier tests, that can take over a minute.
    """
    with postgres_server(find_binaries() or skip_without("PostgreSQL")) as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def address(request, tmp_path, monkeypatch):
    """An empty database of each kind."""
    # PostgreSQL's journal is in the working folder.
    monkeypatch.chdir(tmp_path)
    if request.param == "sqlite":
        return str(tmp_path / "games.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
async def database(address):
    async with opened(address) as database:
        yield database


@pytest.fixture
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
async def async_browser():
    """For a test that also plays on the loopback Discord, or in simcord."""
    async with async_chromium() as browser:
        yield browser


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
