import os

import pytest
from hypothesis import settings

from bot.services import Services
from tests.rig.arrange import opened
from tests.rig.browser import async_chromium, chromium
from tests.rig.postgres import find_binaries, postgres_server
from tests.rig.programs import skip_without

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

PROGRAM_FIXTURES = {"new_bot", "browser", "async_browser"}
# A test is slow if it starts a process, a browser or PostgreSQL, or if it is marked so.
SLOW_FIXTURES = {*PROGRAM_FIXTURES, "postgres", "own_postgres", "release"}
# Each test in simcord builds a whole bot, so the quick check takes only the board's.
QUICK_CHATS = {"test_board.py", "test_notices.py"}
# More would want more memory than a laptop has to spare.
MOST_WORKERS = 9


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """The whole suite is shared among workers. A path, -k, --lf or -n 0 keeps to one process."""
    option = config.option
    is_whole = config.args_source is config.ArgsSource.TESTPATHS and not option.keyword
    is_plain = option.numprocesses is None and not (option.lf or option.usepdb)
    if is_whole and is_plain and not hasattr(config, "workerinput"):
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        # A test of the real process spends half of its time waiting.
        option.numprocesses = min(2 * cores + 1, MOST_WORKERS)


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: left out of the quick check")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        is_feature = "world" in item.fixturenames and item.path.name not in QUICK_CHATS
        if is_feature or SLOW_FIXTURES & {*item.fixturenames} or "postgres" in str(parameters):
            item.add_marker("slow")
    if hasattr(config, "workerinput"):
        items.sort(key=longest_first)


def longest_first(item):
    """So that no worker is left with a long test while the others have nothing to do."""
    return item.path.name != "test_installed.py", not PROGRAM_FIXTURES & {*item.fixturenames}


@pytest.fixture(scope="session")
def postgres():
    binaries = find_binaries() or skip_without("PostgreSQL")
    # Its hundreds of databases are each used once, and need not outlast a power cut.
    with postgres_server(binaries, options="-c fsync=off -c autovacuum=off") as server:
        yield server


@pytest.fixture
def own_postgres():
    """A server to crash, with PostgreSQL's own settings. No other test depends on its recovery."""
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
