"""`doctor --channel` on the loopback Discord, with each check made to fail.

They share a few cards, as collecting them all takes seconds. tests/process has the whole command.
"""

import asyncio
import json
from contextlib import asynccontextmanager

import discord as discord_py
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.host.doctor import Report, channel
from bot.host.doctor.channel import ChannelChecks
from bot.host.doctor.public_url import check_public_url
from bot.host.doctor.samples import Sample, message_of, packed
from bot.web.server import APPLICATION_HEADER
from bot.web.settings import WebSettings
from cogs._kit.cards import Card, Upload
from cogs._kit.components import button, row
from cogs._kit.custom_ids import Cancel, parse
from tests.rig import limits
from tests.rig.loopback import TOKEN, loopback_discord
from tests.rig.network import answer, error
from tests.rig.process import free_port, until
from tests.rig.screen import walk
from tests.rig.servers import Server, server_routes

PICTURE = Upload("board.png", b"png", lambda: "No picture", "Alt")
CARDS = {name: Card(name, PICTURE, row(button("Cancel", Cancel()))) for name in ("/one", "/two")}


class Trial:
    def __init__(self, capsys):
        self._capsys = capsys
        # It stands between the doctor and Discord.
        self.meddle = lambda request, handler: handler(request)
        self.report = Report()

    async def few_cards(self, *_, uploads):
        return [await Sample.of(*each, uploads=uploads) for each in CARDS.items()]

    async def run(self):
        async with discord_py.Client(intents=discord_py.Intents.none()) as client:
            await client.http.static_login(TOKEN)
            checks = ChannelChecks(self.report, client, self.server.news_id, WebSettings())
            await checks.run(self.few_cards)
        self.output = self._capsys.readouterr().out

    @property
    def failed(self):
        lines = self.output.splitlines()
        return [line[5:].partition(":")[0] for line in lines if line.startswith("FIX")]

    @property
    def left(self):
        return [post for post in self.server.posts if not post.is_deleted]

    def rewrite_edits(self, change):
        """Discord's answers to edits come back with each component changed."""

        async def meddle(request, handler):
            response = await handler(request)
            if request.method != "PATCH":
                return response
            message = json.loads(response.body)
            for part in walk(message["components"]):
                change(part)
            return answer(message)

        self.meddle = meddle

    def refuse(self, method, text, *fault):
        async def meddle(request, handler):
            is_refused = request.method == method and text.encode() in await request.read()
            return error(*fault) if is_refused else await handler(request)

        self.meddle = meddle


@pytest.fixture
async def trial(capsys, monkeypatch):
    trial = Trial(capsys)

    @web.middleware
    async def meddle(request, handler):
        return await trial.meddle(request, handler)

    async with loopback_discord(server_routes, middlewares=[meddle]) as discord:
        monkeypatch.setattr(discord_py.http.Route, "BASE", f"http://127.0.0.1:{discord.port}/api")
        trial.discord, trial.server = discord, Server(discord)
        yield trial
    assert discord.past_limits == []


def each_item(**changes):
    return lambda part: [item.update(changes) for item in part.get("items", ())]


@pytest.mark.parametrize(
    ("check", "change"),
    [
        ("Pictures", each_item(media={"url": "https://cdn.invalid/first.png"})),
        ("Alt text", each_item(description=None)),
        ("Component ids", lambda part: part.update(id=part["id"] % 2**16)),
        ("Links", lambda part: "url" in part and part.update(url=part["url"].partition("#")[0])),
    ],
)
async def test_what_does_not_come_back_fails_its_own_check(trial, check, change):
    trial.rewrite_edits(change)
    await trial.run()
    assert trial.failed == [check] and "bug report" in trial.output
    assert not trial.report.is_healthy and trial.left == []


@pytest.mark.parametrize(
    ("fault", "fix"),
    [
        ((404, 10003), "Copy Channel ID"),
        ((403, 50001), "View Channel"),
        ((403, 50013), "Send Messages"),
        ((400, 50008), "not a text channel"),
        ((400, 99999), "error code: 99999"),
    ],
)
async def test_a_channel_that_takes_no_post_is_asked_once(trial, fault, fix):
    trial.server.post_faults.append(fault)
    await trial.run()
    assert trial.failed == ["Channel"] and fix in trial.output and len(trial.server.requests) == 1


async def test_with_no_uploads_the_cards_are_tried_as_players_would_get_them(trial):
    trial.discord.upload_fault = (403, 50013)
    await trial.run()
    assert trial.failed == ["Pictures"] and "Attach Files" in trial.output
    assert trial.output.count("all 2 kinds, without pictures") == 2


async def test_a_refused_link_blames_the_address(trial):
    trial.refuse("PATCH", "example.com", 400, 50035)
    await trial.run()
    assert trial.failed == ["Links"] and "PUBLIC_URL" in trial.output


async def test_a_refused_card_is_named_and_its_neighbour_is_not(trial):
    trial.refuse("PATCH", "/two", 400, 50035)
    await trial.run()
    assert len(trial.failed) == 2 and trial.failed[0] == "Cards in English"
    assert "/two: 400" in trial.output and "/one" not in trial.output and trial.left == []


async def test_cards_that_are_refused_only_together_pass(trial):
    trial.refuse("PATCH", "1board.png", 400, 50035)
    await trial.run()
    assert trial.report.is_healthy


async def test_a_nonce_that_drops_nothing_is_found_and_both_posts_go(trial):
    def forget(request, handler):
        trial.server.by_nonce.clear()
        return handler(request)

    trial.meddle = forget
    await trial.run()
    assert trial.failed == ["Posting once"] and len(trial.server.posts) == 2 and trial.left == []


@pytest.mark.parametrize(("seconds", "way"), [(3600, "behind"), (-3600, "ahead of")])
async def test_a_wrong_clock_is_a_warning(trial, seconds, way):
    trial.discord.clock_ahead = seconds
    await trial.run()
    assert "WARN Clock: This machine's is 3," in trial.output and f"s {way} D" in trial.output
    assert trial.report.is_healthy


async def test_a_slow_upload_is_a_warning(trial, monkeypatch):
    monkeypatch.setattr(channel, "PATIENCE", 0.05)
    trial.discord.network.upload_time = 0.1
    await trial.run()
    assert "WARN Upload: A board takes" in trial.output


async def test_a_post_whose_answer_is_lost_is_deleted(trial):
    async def lose_first_answer(request, handler):
        response = await handler(request)
        if request.method == "POST" and len(trial.server.requests) == 1:
            request.transport.close()
        return response

    trial.meddle = lose_first_answer
    await trial.run()
    assert trial.failed == ["Channel"] and len(trial.server.posts) == 1 and trial.left == []


async def test_a_post_that_is_interrupted_is_deleted(trial):
    trial.server.answering.clear()
    running = asyncio.create_task(trial.run())
    await until(lambda: trial.server.posts)
    running.cancel()
    await until(lambda: len(trial.server.requests) == 2)
    trial.server.answering.set()
    await asyncio.wait([running])
    assert running.cancelled() and len(trial.server.posts) == 1 and trial.left == []


async def test_a_message_that_cannot_be_deleted_is_owned_up_to(trial):
    trial.refuse("DELETE", "", 403, 50001)
    await trial.run()
    assert trial.failed == ["Clean-up"] and "by hand" in trial.output


async def test_a_message_that_someone_deletes_ends_the_checks(trial):
    trial.refuse("PATCH", "", 404, 10008)
    await trial.run()
    assert trial.failed == ["Channel"] and "has deleted the message" in trial.output


async def test_packed_cards_are_within_limits_and_their_buttons_do_nothing():
    cards = [*CARDS.values(), Card("x" * 1500)] * 12
    packs = packed([await Sample.of("", card, uploads=True) for card in cards])
    assert sum(map(len, packs)) == 36 and len(packs) < 12
    for pack in packs:
        view, files = message_of(pack, 1)
        body = {"components": view.to_components(), "flags": limits.COMPONENTS_V2}
        limits.check_message(body, {file.filename for file in files})
        assert not any(parse(part.get("custom_id", "")) for part in walk(body["components"]))


@pytest.mark.parametrize(
    ("status", "application", "line"),
    [
        (502, None, "FIX  URL: The proxy there cannot reach the bot"),
        (200, None, "FIX  URL: Something other than this bot"),
        (200, "8", "FIX  URL: Another 2048 bot"),
        (200, "", "WARN URL: The bot there has not logged in"),
        (200, "7", "FIX  URL: The page opens, but its WebSocket does not"),
    ],
)
async def test_what_public_url_leads_to_is_named(capsys, status, application, line):
    headers = {} if application is None else {APPLICATION_HEADER: application}
    async with site() as local, site(status=status, headers=headers) as public:
        settings = WebSettings(local.port, str(public.make_url("/")))
        await Report().check("URL", check_public_url(settings, 7))
    assert capsys.readouterr().out.startswith(line)


async def test_a_public_url_that_leads_nowhere(capsys):
    nowhere = f"http://127.0.0.1:{free_port()}/"
    async with site() as local:
        for port, url in [
            (free_port(), nowhere),
            (local.port, nowhere),
            (local.port, f"https://127.0.0.1:{local.port}/"),
        ]:
            await Report().check("URL", check_public_url(WebSettings(port, url), 7))
    stopped, silent, plain = capsys.readouterr().out.splitlines()
    assert "WARN URL: Not tried" in stopped and "FIX  URL: Nothing answers" in silent
    assert "FIX  URL: Its HTTPS does not work" in plain


@asynccontextmanager
async def site(**response):
    async def page(_):
        return web.Response(text="<title>2048", **response)

    application = web.Application()
    application.router.add_get("/", page)
    async with TestServer(application) as server:
        yield server
