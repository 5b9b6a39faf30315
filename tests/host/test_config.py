import os
import re
from dataclasses import fields
from pathlib import Path

import pytest

from bot.common.errors import HostError
from bot.db.address import database_at
from bot.host.config import Settings, load_settings

EXAMPLE = (Path(__file__).parents[2] / ".env.example").read_text()
NAMES = re.findall(r"^(\w+)=", EXAMPLE, re.MULTILINE)
TOKEN = "MTIz.abc-DEF_456"


@pytest.fixture(autouse=True)
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", {})

    def load(content):
        Path(".env").write_bytes(content.encode() if isinstance(content, str) else content)
        return load_settings()

    return load


@pytest.mark.parametrize(
    "content",
    [
        f"DISCORD_TOKEN={TOKEN}",
        f"\ufeffDISCORD_TOKEN={TOKEN}\r\nLOG_LEVEL=\r\n",
        f'  DISCORD_TOKEN = " {TOKEN} "  \n',
        f"export DISCORD_TOKEN='{TOKEN}' # mine\nDATABASE_URL=''\nTEST_GUILD_ID= \nSHARD_IDS",
        f"DISCORD_TOKEN=Bot {TOKEN}\u00a0\nlog_level=info",
        f"DISCORD_TOKEN=“{TOKEN}”",
        f"DISCORD_TOKEN={TOKEN}\n{EXAMPLE}",
        f"DISCORD_TOKEN={TOKEN}\nDISCORD_TOKEN='{TOKEN}'\nOTHER=1\nOTHER=2\nan.other=3",
        f"[my-bot]\nDISCORD_TOKEN={TOKEN}\nhttps://example.com\nDATABASE_URL=\n-----",
        EXAMPLE.replace("DISCORD_TOKEN=", f"DISCORD_TOKEN={TOKEN}"),
    ],
)
def test_a_file_as_people_save_it(load, content):
    assert load(content) == Settings(token=TOKEN)


def test_the_example_has_a_line_for_every_setting():
    names = {field.name.upper() for field in fields(Settings)} - {"TOKEN", "WEB", "PROXY"}
    names.add("HTTPS_PROXY")
    names |= {"DISCORD_TOKEN", "WEB_PORT", "WEB_HOST", "PUBLIC_URL", "DISCORD_CLIENT_SECRET"}
    assert set(NAMES) == names


@pytest.mark.parametrize("name", NAMES)
def test_two_different_values_are_refused_by_their_lines(load, name):
    with pytest.raises(HostError, match=f"{name} has two different values, on lines 1 and 4"):
        load(f"{name}=1\n{name}=\n\n{name.lower()}=2")


@pytest.mark.parametrize(
    ("value", "folder"), [("", ""), ("Off", None), ("0", None), ("true", ""), ("Safe/", "Safe/")]
)
def test_the_backup_folder_is_also_a_switch(load, value, folder):
    assert load(f"BACKUP_FOLDER={value}").backup_folder == folder


def test_the_environment_wins_unless_it_is_empty(load):
    os.environ.update(LOG_LEVEL="debug", DISCORD_TOKEN="")
    assert load(f"DISCORD_TOKEN={TOKEN}\nLOG_LEVEL=ERROR") == Settings(TOKEN, log_level="DEBUG")


@pytest.mark.parametrize("value", [r"C:\new\2048.db", r'"C:\new\2048.db"'])
def test_a_windows_path_keeps_its_backslashes(load, value):
    assert load(f"DATABASE_URL={value}").database_url == r"C:\new\2048.db"


def test_a_password_keeps_its_dollar_sign_and_is_never_printed(load):
    settings = load(f"DISCORD_TOKEN={TOKEN}\nDATABASE_URL=postgresql://u:a${{b}}c@h/d")
    assert settings.database_url == "postgresql://u:a${b}c@h/d"
    assert TOKEN not in repr(settings) and "a${b}c" not in repr(settings)


@pytest.mark.parametrize(("text", "ids"), [("0,1", [0, 1]), ("3, 0 - 1", [0, 1, 3]), ("[2]", [2])])
def test_shard_ids(load, text, ids):
    assert load(f"SHARD_COUNT=4\nSHARD_IDS={text}").shard_ids == ids


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (EXAMPLE, "DISCORD_TOKEN is not set"),
        ("DISCORD_TOKEN=your-token-here", "placeholder"),
        ("DISCORD_TOKEN=hunter2 hunter2", "a character that no token has"),
        ('DISCORD_TOKEN="hunter2\n', "Line 1 of"),
        ("LOG_LEVEL=INFO\nDATABASE_URL: hunter2 x\n", "Line 2 of"),
        ("DISCORD_TOKEN=\nMTIz.hunter2", "Line 2 of .* on one line"),
        ("DATABASE_URL=\npostgresql://u:hunter2@h/d?sslmode=require", "Line 2 of .* on one line"),
        ("DISCORD_TOKEN=hunter2".encode("utf-16"), "not UTF-8"),
        ("# café\nDISCORD_TOKEN=hunter2".encode("cp1252"), "not UTF-8"),
        ("LOG_LEVEL=hunter2", "LOG_LEVEL must be one of"),
        ("TEST_GUILD_ID=hunter2", "Copy Server ID"),
        ("METRICS_PORT=70000", "a port"),
        ("METRICS_PORT=80\nWEB_PORT=80", "are the same"),
        ("SHARD_COUNT=0", "from 1 to"),
        ("SHARD_IDS=0", "needs SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=0-999999999", "from 0 to 1"),
        ("SHARD_COUNT=2\nSHARD_IDS=0,0", "twice"),
        ("SHARD_COUNT=2\nSHARD_IDS=1-0", "numbers or ranges"),
        ("SHARD_COUNT=2\nSHARD_IDS=,", "numbers or ranges"),
    ],
)
def test_a_bad_setting_is_refused_with_its_reason_and_not_quoted(load, content, reason):
    with pytest.raises(HostError, match=reason) as refusal:
        load(content).require_token()
    assert "hunter2" not in str(refusal.value)


def test_a_file_that_notepad_named_txt_is_pointed_out():
    Path(".env.txt").write_text(f"DISCORD_TOKEN={TOKEN}")
    with pytest.raises(HostError, match=r"Rename \.env\.txt"):
        load_settings().require_token()


@pytest.mark.parametrize(
    "address",
    [
        *("a b.db", "sqlite:///a b.db", "sqlite+aiosqlite:///./a b.db", "sqlite:a b.db"),
        *("file:./a b.db", "a b.db?mode=rwc", "sqlite:///file:a b.db?mode=rwc&uri=true"),
    ],
)
def test_sqlite_addresses(tmp_path, address):
    assert database_at(address, create=True).path == tmp_path / "a b.db"


@pytest.mark.parametrize(
    "name",
    ["~monday.db", "games", r"C:\2048\games.db", "2026-01-31T10:30.db", "100%.db", "./db:5432"],
)
def test_a_name_that_only_looks_like_something_else(tmp_path, name):
    assert database_at(name, create=True).path == tmp_path / name


@pytest.mark.parametrize(
    ("address", "reason"),
    [
        *((text, "variable") for text in ("${PG_URL}", "$PG_URL", "${{Postgres.DATABASE_URL}}")),
        *((text, "variable") for text in ("%PG_URL%", "{{DB}}", "$HOME/x.db", "<your address>")),
        *((text, "variable") for text in ("PG_URL", "your_database_here")),
        *((text, "name=value") for text in ("host=db dbname=games", "DATABASE_URL=x.db")),
        ("Data Source=x.db", "name=value"),
        *((text, "a server") for text in ("db:5432", "db:5432/games", "[::1]:5432", "localhost")),
        *((text, "a server") for text in ("127.0.0.1", "bot@db/games", "postgres@localhost")),
        *((text, "a server") for text in ("db.example.com", "postgres.railway.internal")),
        ("db:5432/games?sslmode=require", "a server"),
        *((text, "a word") for text in ("None", "undefined", "postgres", "sqlite", "off")),
        ("mysql:host=db", "of a kind"),
        ("x.db?mode=ro", "options"),
    ],
)
def test_what_is_plainly_no_file_is_refused_unless_it_is_one(tmp_path, address, reason):
    with pytest.raises(HostError, match=reason):
        database_at(address, create=True)
    (tmp_path / address).parent.mkdir(exist_ok=True)
    (tmp_path / address).touch()
    assert database_at(address).path == tmp_path / address


@pytest.mark.parametrize(
    "address",
    [
        "mysql://u:hunter2@h/d",
        "postgresql:/u:hunter2@h/d",
        "postgresql://u:hunter2/x@h/d",
        "postgresql://u:x@hunter2@h/d",
        "postgresql://u:12#hunter2@h/d",
        "postgresql://h/d&password=hunter2",
        "postgresql:///d?port=hunter2",
        "postgresql://u:hunter2@127.0.0..1/d",
        "host=h password=hunter2",
        "u:hunter2@h/d",
        "sqlite:///:memory:",
        "sqlite::memory:",
        "file:x.db?mode=memory",
        "data/",
        ".",
        "postgresql://u@127.0.0.1/d?sslmode=hunter2",
    ],
)
def test_an_address_that_cannot_work_is_refused_without_its_password(address):
    with pytest.raises(HostError) as refusal:
        database_at(address, create=True)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("slip", "meant"),
    [
        ("DATABSE_URL", "DATABASE_URL"),
        ("DATABASE_URI", "DATABASE_URL"),
        ("databaes_url", "DATABASE_URL"),
        ("DATABASEURL", "DATABASE_URL"),
        ("BACKUPS_FOLDER", "BACKUP_FOLDER"),
        ("SHARD_ID", "SHARD_IDS"),
    ],
)
def test_a_name_that_is_a_slip_from_ours_is_refused(load, slip, meant):
    with pytest.raises(HostError, match=f"{slip.upper()} is set, and {meant} is not") as refusal:
        load(f"{slip}=hunter2")
    assert "hunter2" not in str(refusal.value)
    # As Docker hands the file over.
    os.environ[slip] = "hunter2"
    with pytest.raises(HostError, match=meant):
        load("")


def test_other_programs_names_are_left_alone(load):
    others = ["DB_HOST", "DB_PORT", "GOPROXY", "FTP_PROXY", "DISCORD_CLIENT_ID", "DISCORD_TOKEN2"]
    lines = [f"DISCORD_TOKEN={TOKEN}", "DATABSE_URL=", *(f"{name}=1" for name in others)]
    assert load("\n".join(lines)) == Settings(token=TOKEN)


@pytest.mark.parametrize(
    ("lines", "url", "login"),
    [
        ("HTTPS_PROXY=http://proxy:3128/", "http://proxy:3128", None),
        ("https_proxy=ann:a%40b@10.0.0.2:8080", "http://10.0.0.2:8080", ("ann", "a@b")),
        ("ALL_PROXY='https://ann:a@b/c#d:e@proxy'", "https://proxy", ("ann", "a@b/c#d:e")),
        ("HTTP_PROXY=http://one\nHTTPS_PROXY=http://two", "http://two", None),
        ("HTTPS_PROXY=http://proxy\nNO_PROXY=localhost, .discord.com", None, None),
        ("ALL_PROXY=socks5://proxy\nNO_PROXY=*", None, None),
    ],
)
def test_a_proxy_as_people_write_it(load, lines, url, login):
    proxy = load(lines).proxy
    assert (proxy and proxy.url, proxy and proxy.login and proxy.login[:2]) == (url, login)


@pytest.mark.parametrize("address", ["http://ann:hunter2@", "http://ann:hunter2@proxy:port"])
def test_a_proxy_that_cannot_be_read_is_not_quoted(load, address):
    with pytest.raises(HostError, match="HTTPS_PROXY cannot be read") as refusal:
        load(f"HTTPS_PROXY={address}")
    assert "hunter2" not in str(refusal.value)
