"""Getting in once, staying in, and being shut out."""

import aiohttp
from playwright.async_api import expect

from tests.rig.arrange import game_at
from tests.rig.web import link_of, page_at
from tests.web.playing import MIDDLE, PHONE, pause, shows, tab


async def test_a_link_serves_one_browser_whose_bare_address_then_works(at, open_page, link):
    game = game_at(MIDDLE)
    page = await at(game)
    stranger = await open_page(link, **PHONE)
    await expect(stranger.get_by_role("alert")).to_contain_text("has been used")
    await expect(stranger.get_by_role("navigation")).to_be_hidden()
    for address in (link, link.partition("#")[0]):
        await shows(await open_page(address, beside=page), game)


async def test_a_new_link_can_be_pasted_into_the_page(open_page, link, player):
    page = await open_page(link.partition("#")[0], **PHONE)
    await page.get_by_label("paste a new link").fill(f"<{link}>")
    await expect(page.locator("#title")).to_contain_text(player.name)


async def test_a_browser_signs_out_another_and_then_itself(at, open_page, player):
    page = await at(game_at(MIDDLE))
    agent = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X) Version/17.0 Safari/604.1"
    phone = await open_page(await link_of(player), **PHONE, user_agent=agent)
    await expect(phone.locator("#moves")).to_have_text("0")
    await tab(page, "Settings")
    await page.locator(".item", has_text="Safari · iPhone").get_by_role("button").click()
    await expect(phone.get_by_role("alert")).to_contain_text("not signed in")
    await expect(page.locator(".item")).to_contain_text("This browser")
    await pause(page)
    await page.get_by_role("button", name="Sign out all").click()
    await expect(page.get_by_role("alert")).to_contain_text("not signed in")
    await page.reload()
    await expect(page.get_by_role("alert")).to_contain_text("not signed in")


async def test_privacy_lists_browsers_and_signs_them_out(player, link):
    async with page_at(link) as one, page_at(await link_of(player), claimant="two") as two:
        card = (await player.command("privacy")).message
        await player.pick("last used", card)
        await player.pick("Sign out all", card)
        for page in (one, two):
            assert "not signed in" in (await page.hear("goodbye"))["text"]
    assert "Signed out" in card.screen.text and "sign-out" not in str(card.payload)
    async with page_at(link, key=one.key) as again:
        assert again.greeting["retry"] == "never"


async def test_a_key_that_release_1_1_stored_is_found(open_page, link):
    async with page_at(link) as first:
        site, number = link.partition("#")[0], first.key.split(".")[0]
    page = await open_page(site)
    await page.evaluate(f"localStorage['2048-sitting-{number}'] = '{first.key}'")
    bookmark = await open_page(f"{site}#{number}", beside=page)
    await expect(bookmark.locator("#moves")).to_have_text("0")


async def test_it_can_go_on_a_home_screen(at, link):
    page = await at(game_at(MIDDLE))
    session = await page.context.new_cdp_session(page)
    found = await session.send("Page.getAppManifest")
    assert found["errors"] == [] and found["manifest"]["startUrl"] == link.partition("#")[0]
    assert len(found["manifest"]["icons"]) == 2
    for icon in found["manifest"]["icons"]:
        async with aiohttp.request("GET", icon["url"]) as answer:
            assert answer.content_type == "image/png"
