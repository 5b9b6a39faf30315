"""The same page inside Discord: under a mock parent, and proved on the loopback Discord."""

import asyncio

import aiohttp
import pytest
from playwright.async_api import expect

from bot.web import limits
from tests.rig.activity import SDK, proxied
from tests.rig.browser import PATIENCE_MS
from tests.rig.oauth import CLIENT_SECRET
from tests.rig.player import PATIENCE, Player, acknowledged
from tests.rig.process import until
from tests.rig.programs import skip_without
from tests.rig.web import BUTTON, LINK, page_at, web_on

LAUNCH = "Play in Discord"
CLOSE = 'source.postMessage([2, { code: 4000, message: "Invalid" }], "*")'


@pytest.fixture
async def bot(new_bot):
    bot = await new_bot(**web_on(), DISCORD_CLIENT_SECRET=CLIENT_SECRET).start()
    yield bot
    assert CLIENT_SECRET not in bot.log and "access-token" not in bot.log


@pytest.fixture
def launch(bot, oauth):
    def launch(player, instance, **claims):
        hello = {"code": oauth.code_for(player), "instance": instance, **claims}
        return page_at(bot.settings["PUBLIC_URL"] + "/", **hello)

    return launch


@pytest.fixture
async def parent(async_browser, bot):
    async with proxied(bot.settings["PUBLIC_URL"]) as url, await async_browser.new_page() as page:
        page.set_default_timeout(PATIENCE_MS)
        await page.goto(url)
        yield page


async def framed(parent, address):
    await parent.evaluate(
        """(src) => {
            heard.length = 0;
            const frame = document.createElement("iframe");
            document.body.replaceChildren(Object.assign(frame, { src, width: 800, height: 600 }));
        }""",
        address,
    )
    return parent.frame_locator("iframe")


async def three_messages(parent):
    await parent.wait_for_function("heard.length === 3")
    # Without the fields that the SDK leaves undefined.
    return await parent.evaluate("JSON.parse(JSON.stringify(heard))")


@pytest.mark.parametrize(
    "platform", ["desktop", "mobile&mobile_app_version=249.9", "mobile&mobile_app_version=250.0"]
)
async def test_the_handshake_is_the_real_sdks(parent, oauth, player, platform):
    if not SDK.exists():
        skip_without("Discord's SDK (run `npm ci`)")
    await parent.expose_function("authorize", lambda: oauth.code_for(player))
    query = f"?frame_id=f&instance_id={oauth.join(player)}&platform={platform}"
    board = await framed(parent, f"/{query}")
    ours = await three_messages(parent)
    await expect(board.locator("#board")).to_have_attribute("aria-label", player.screen.alts[0])
    await framed(parent, f"/with-the-sdk{query}&access={ours[2][1]['args']['access_token']}")
    assert await three_messages(parent) == ours


async def test_a_player_who_says_no_can_try_again_and_play(parent, oauth, player, bot):
    codes = [oauth.code_for(player), None]
    await parent.expose_function("authorize", codes.pop)
    board = await framed(parent, f"/?frame_id=f&instance_id={oauth.join(player)}&platform=desktop")
    await expect(board.get_by_role("alert")).to_contain_text("Declined (5000)")
    assert "Declined (5000)" in bot.log
    await board.get_by_role("button", name="Try again").click()
    await expect(board.locator("#moves")).to_have_text("0")
    await board.get_by_role("button", name=next(player.screen.board.legal_moves()).word).click()
    await expect(board.locator("#moves")).to_have_text("1")


@pytest.mark.parametrize(("answer", "told"), [("", "did not answer"), (CLOSE, "Invalid (4000)")])
async def test_a_handshake_that_is_closed_or_unanswered_says_so(parent, bot, answer, told):
    await parent.clock.install()
    await parent.evaluate(f"() => {{ greet = (source) => {{ {answer} }} }}")
    board = await framed(parent, "/?frame_id=f&instance_id=i&platform=desktop")
    await parent.wait_for_function("heard.length")
    if not answer:
        await parent.clock.run_for(10_000)
    await expect(board.get_by_role("alert")).to_contain_text(told)
    await expect(board.get_by_role("button", name="Try again")).to_be_visible()
    assert told in bot.log


async def test_only_the_activitys_page_may_be_framed(bot):
    for query, is_free in (("", False), ("frame_id=f", False), ("frame_id=f&instance_id=i", True)):
        async with aiohttp.request("GET", f"{bot.settings['PUBLIC_URL']}/?{query}") as page:
            assert ("frame-ancestors" not in page.headers["Content-Security-Policy"]) == is_free
            assert "X-Frame-Options" not in page.headers


async def test_the_button_launches_that_very_game(launch, oauth, player, saves):
    await player.open("daily")
    offer = await player.click(BUTTON)
    assert list(offer.screen.buttons) == [LINK, LAUNCH]
    assert (await acknowledged(await player.press(LAUNCH, offer.message))).callback_type == 12
    # Saved once Discord has named the instance, while the Activity is still loading.
    async with asyncio.timeout(PATIENCE):
        while not await saves.fetch("SELECT 1 FROM sittings WHERE instance IS NOT NULL"):
            await asyncio.sleep(0.02)
    async with launch(player, oauth.join(player)) as page:
        assert page.board == player.screen.board and page.view["figures"]["left"]


async def test_the_entry_point_is_answered(discord, player):
    command = {"id": "1", "name": "launch", "type": 4}
    assert (await acknowledged(await discord.interact(player, 2, command))).callback_type == 12


async def test_a_friend_who_joins_gets_their_own_game_in_discords_server(
    discord, launch, oauth, player, saves
):
    friend = Player(discord, 2, locale="de")
    oauth.join(player)
    async with launch(friend, oauth.join(friend), guild_id="5", user_id=player.id) as page:
        assert friend.name in page.screen["title"]
    (row,) = await saves.fetch("SELECT player_id, server_id, locale FROM browsers")
    assert tuple(row) == (friend.id, friend.guild_id, "de")


async def test_nobody_gets_in_without_discords_word(discord, launch, oauth, player, saves):
    instance = oauth.join(player)
    for attempt, reason in (
        (launch(Player(discord, 2), instance), "not in this Activity"),
        (launch(player, "i-unknown"), "404"),
        (launch(player, instance, code="guessed"), r"invalid\_grant"),
    ):
        async with attempt as page:
            assert "did not confirm" in page.greeting["text"] and reason in page.greeting["text"]
    assert not await saves.fetch("SELECT * FROM browsers")


async def test_bad_codes_cannot_get_the_bot_banned(launch, oauth, player):
    async def attempt():
        async with launch(player, "i-1", code="guessed") as page:
            return page.greeting["text"]

    count = 4 * int(limits.LAUNCHES.at_once)
    refusals = await asyncio.gather(*(attempt() for _ in range(count)))
    assert oauth.exchanges == sum("did not confirm" in text for text in refusals) < count


async def test_a_wrong_secret_is_named_in_the_log(discord, new_bot, oauth):
    bot = await new_bot(**web_on(), DISCORD_CLIENT_SECRET="mistyped").start()
    player = Player(discord)
    hello = {"code": oauth.code_for(player), "instance": oauth.join(player)}
    async with page_at(bot.settings["PUBLIC_URL"] + "/", **hello):
        await until(lambda: "DISCORD_CLIENT_SECRET" in bot.log)
    assert "mistyped" not in bot.log
