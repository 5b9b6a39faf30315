"""`2048-bot doctor --channel`, whole. tests/host makes each of its checks fail."""

import json
import signal
import sqlite3
import time
from contextlib import closing

import pytest
from aiohttp import web

from bot.common import ids
from bot.host.doctor.channel import longest_language
from bot.host.doctor.tour import collect_cards
from bot.i18n.language import language_for
from cogs._kit.custom_ids import _VERBS
from tests.rig.loopback import loopback_discord
from tests.rig.network import error
from tests.rig.player import Player
from tests.rig.process import free_port, until
from tests.rig.screen import walk
from tests.rig.servers import Server, server_routes

# On no card that the tour meets: they need a crowd, an old release, and a damaged game.
UNMET = {"page", "post", "replace"}


class Bucket:
    """A limit that is told in headers, as Discord's are. Its window is short, to save time."""

    def __init__(self):
        self.refused = self.left = self.resets_at = 0

    @web.middleware
    async def enforce(self, request, handler):
        if not request.path.startswith("/api/channels/"):
            return await handler(request)
        if time.monotonic() >= self.resets_at:
            self.left, self.resets_at = 2, time.monotonic() + 0.2
        if not self.left:
            self.refused += 1
            return error(429, 0)
        self.left -= 1
        told = {"Bucket": request.method, "Limit": 2, "Remaining": self.left, "Reset-After": 0.2}
        response = await handler(request)
        response.headers.update({f"X-RateLimit-{name}": str(told[name]) for name in told})
        return response


@pytest.fixture
async def discord():
    bucket = Bucket()
    async with loopback_discord(server_routes, middlewares=[bucket.enforce]) as discord:
        yield discord
    assert discord.past_limits == [] and bucket.refused == 0


def games_in(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("SELECT * FROM games").fetchall()


async def test_all_is_tried_beside_a_running_bot_and_nothing_is_left(new_bot, discord, path):
    server, port = Server(discord), free_port()
    settings = {"WEB_PORT": port, "PUBLIC_URL": f"http://127.0.0.1:{port}"}
    await new_bot(**settings).start()
    await Player(discord).open()
    before = games_in(path)
    doctor = new_bot(**settings)
    link = f"https://discord.com/channels/{server.id}/{server.news_id}"
    await doctor.spawn("doctor", "--channel", link)
    await until(lambda: "Clean-up" in doctor.log or "Traceback" in doctor.log, patience=240)
    assert await doctor.wait() == 0, doctor.log
    for check in ("PUBLIC_URL", "Posting once", "Pictures", "Alt text", "Component ids", "Links"):
        assert f"OK   {check}: " in doctor.log
    assert doctor.log.count("OK   Cards in ") == 2
    (post,) = server.posts
    assert post.is_deleted and len(server.requests) < 60
    sent = repr([json.loads(version.json) for version in post.history])
    assert "Undo" in sent and longest_language().translations.gettext("Undo") in sent
    assert games_in(path) == before != []


async def test_ctrl_c_deletes_the_message(new_bot, discord):
    server, doctor = Server(discord), new_bot()
    with discord.network.uploads_held():
        await doctor.spawn("doctor", "--channel", str(server.news_id))
        await until(lambda: "Posting once" in doctor.log)
        assert await doctor.stop(signal.SIGINT) == 130
    assert [post.is_deleted for post in server.posts] == [True]


@pytest.mark.slow
async def test_the_cards_have_every_button(monkeypatch):
    """If this fails for a new one, bring bot/host/doctor/tour.py to the state that shows it."""
    # The tour runs on into next week, which other tests' ids must not follow.
    monkeypatch.setattr(ids, "_last", 0)
    samples = await collect_cards(language_for("en"), 10**17, "https://example.com/", uploads=False)
    parts = walk([sample.container for sample in samples])
    met = {part["custom_id"].split(":")[1] for part in parts if "custom_id" in part}
    assert {verb for verb, kind in _VERBS.items() if not kind.is_modal} - met <= UNMET
