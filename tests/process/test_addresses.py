"""What hosts write in `.env`, and above all after DATABASE_URL."""

import pytest

from tests.process.checks import names_in
from tests.rig.arrange import opened
from tests.rig.loopback import TOKEN
from tests.rig.player import Player
from tests.rig.postgres import find_binaries, postgres_server
from tests.rig.unpacked import CHECKOUT

NEW = "Made a new, empty database"


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("${PG_URL}", "variable or a placeholder that nothing filled in"),
        ("host=db dbname=games", "written as name=value"),
        ("db:5432", "names a server"),
        ("db.example.com", "names a server"),
    ],
)
async def test_what_is_no_files_name_makes_no_file(new_bot, tmp_path, written, cause):
    bot = new_bot(DATABASE_URL=written)
    assert await bot.run() == 1 and cause in bot.log
    assert names_in(tmp_path) == []

    # Unless an earlier release has kept its games under that name.
    async with opened(tmp_path / "earlier.db"):
        pass
    (tmp_path / "earlier.db").rename(tmp_path / written)
    async with new_bot(DATABASE_URL=written) as bot:
        assert f"Games are saved in {tmp_path / written}\n" in bot.log and NEW not in bot.log


@pytest.mark.parametrize("written", ["sqlite:x.db", "sqlite:///x.db?mode=rwc"])
async def test_other_programs_ways_to_name_a_file_are_understood(new_bot, tmp_path, written):
    async with new_bot(DATABASE_URL=written):
        pass
    assert names_in(tmp_path) == ["x.db"]


async def test_a_new_database_is_announced_with_its_place(new_bot, address):
    logs = []
    for _ in range(2):
        async with new_bot(DATABASE_URL=address) as bot:
            logs.append([line for line in bot.log.splitlines() if NEW in line])
    (announcement,), () = logs
    assert address.rpartition("@")[2] in announcement


async def test_a_value_pasted_above_its_empty_line_is_used(new_bot, tmp_path):
    text = f"DISCORD_TOKEN={TOKEN}\nDATABASE_URL=mine.db\n{(CHECKOUT / '.env.example').read_text()}"
    (tmp_path / ".env").write_text(text)
    async with new_bot(DISCORD_TOKEN=None):
        pass
    (tmp_path / ".env").write_text(text.replace("DATABASE_URL=\n", "DATABASE_URL=other.db\n"))
    bot = new_bot(DISCORD_TOKEN=None)
    assert await bot.run() == 1 and "DATABASE_URL has two different values, on lines 2" in bot.log
    assert names_in(tmp_path) == [".env", "mine.db"]


async def test_a_value_pasted_below_its_name_starts_no_other_database(new_bot, tmp_path):
    (tmp_path / ".env").write_text("DATABASE_URL=\n/data/games.db\n")
    bot = new_bot()
    assert await bot.run() == 1 and "Line 2 of" in bot.log
    assert names_in(tmp_path) == [".env"]


@pytest.fixture(scope="module")
def provider(postgres):
    """A second server, with TLS. The first marks these tests slow, or skips them."""
    with postgres_server(find_binaries(), tls=True) as server:
        yield server


async def test_a_providers_address_works_over_tls(new_bot, discord, provider):
    url = provider.new_database()
    options = "connect_timeout=10&channel_binding=prefer&keepalives=1&keepalives_idle=9&ssl=require"
    async with new_bot(DATABASE_URL=f"{url}?{options}"), opened(url) as database:
        assert (await (await Player(discord).open()).move()).screen.moves == 1
        links = await database.fetch("SELECT ssl FROM pg_stat_ssl")
        assert len(links) > 1 and all(is_encrypted for (is_encrypted,) in links)
    system = f"{url}?sslmode=verify-full&sslrootcert=system"
    assert await new_bot(DATABASE_URL=system, SSL_CERT_FILE=provider.certificate).run("doctor") == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("sslrootcert=system", "has a certificate that cannot be verified"),
        ("sslmode=require&sslrootcert=system", "has a certificate that cannot be verified"),
        ("sslmode=verify-full", "Add sslrootcert=system"),
        ("sslmode=require&channel_binding=require", "The option channel_binding"),
        ("sslaccept=strict", "The option sslaccept"),
        ("pgbouncer=true", '"pgbouncer"'),
    ],
)
async def test_what_cannot_be_obeyed_is_named(new_bot, provider, options, cause):
    bot = new_bot(DATABASE_URL=f"{provider.new_database()}?{options}")
    assert await bot.run() == 1 and cause in bot.log


@pytest.mark.parametrize("options", ["ssl=require", "ssl=true&sslmode=disable"])
async def test_a_server_without_tls_is_refused_if_tls_is_asked_for(new_bot, postgres, options):
    bot = new_bot(DATABASE_URL=f"{postgres.new_database()}?{options}")
    assert await bot.run() == 1 and "does not offer TLS" in bot.log
