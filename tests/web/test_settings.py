"""The web board's settings as hosts type them, and its colours."""

import pytest

from bot.common.errors import HostError
from bot.render.themes import THEMES, contrast
from bot.web.colours import page_colours
from bot.web.settings import web_settings


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("https://2048.example.com", "https://2048.example.com/"),
        ("HTTPS://2048.Example.com//", "https://2048.example.com/"),
        ("<https://example.com/games/2048>", "https://example.com/games/2048/"),
        ("2048.example.com", "https://2048.example.com/"),
        ("node7.example.net:8048", "http://node7.example.net:8048/"),
        ("http://[2001:db8::1]:8048", "http://[2001:db8::1]:8048/"),
        ("https://spiel.müller.example", "https://spiel.xn--mller-kva.example/"),
    ],
)
def test_an_address_is_understood(typed, meant):
    assert web_settings({"PUBLIC_URL": typed}, 8048).url == meant


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "8048",
        "https://",
        "ftp://example.com",
        "${DOMAIN}",
        "my site",
        "https://example.com:port",
        "http://0.0.0.0:8048",
        "https://me:hunter2@example.com",
        "https://example.com/?hunter2",
        "https://example.com/#hunter2",
        "https://example.com/" + "a" * 500,
    ],
)
def test_a_wrong_address_is_named_and_not_quoted(typed):
    with pytest.raises(HostError, match="PUBLIC_URL") as refusal:
        web_settings({"PUBLIC_URL": typed}, 8048)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("port", "values", "warnings"),
    [
        (None, {}, []),
        (8048, {"PUBLIC_URL": "https://example.com", "DISCORD_CLIENT_SECRET": "s"}, []),
        (None, {"PUBLIC_URL": "another program's"}, ["without WEB_PORT"]),
        (None, {"DISCORD_CLIENT_SECRET": "s"}, ["without WEB_PORT"]),
        (8048, {"PUBLIC_URL": "http://localhost:8048"}, ["no other device"]),
        (8048, {"PUBLIC_URL": "http://example.com:8048", "WEB_HOST": "::"}, ["plain HTTP"]),
        (8048, {"PUBLIC_URL": "http://example.com:8048"}, ["plain HTTP", "WEB_HOST=0.0.0.0"]),
        (8048, {"PUBLIC_URL": "https://example.com:8048", "WEB_HOST": "::"}, ["proxy in front"]),
        (
            8048,
            {"PUBLIC_URL": "http://example.com", "DISCORD_CLIENT_SECRET": "s"},
            ["plain HTTP", "Activity needs HTTPS"],
        ),
    ],
)
def test_warnings(port, values, warnings):
    found = web_settings(values, port).warnings()
    assert all(part in warning for part, warning in zip(warnings, found, strict=True))


@pytest.mark.parametrize("name", THEMES)
def test_the_page_is_readable_in_every_theme(name):
    colours = page_colours(THEMES[name])
    for ink, fill in [("text", "page"), ("text", "soft"), ("on-gold", "gold"), ("on-mark", "mark")]:
        assert contrast(colours[ink], colours[fill]) >= 4.5, (ink, fill)
