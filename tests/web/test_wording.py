"""The page in the player's language, however long its words are."""

import pytest
from playwright.async_api import expect

from bot.features.sessions.errors import WebReason
from bot.i18n.language import language_for, languages, use_language
from bot.i18n.text import say
from bot.web.labels import wording
from tests.rig.arrange import LAST_MOVE, game_at, put_game, solo
from tests.rig.player import Player
from tests.rig.web import connected, link_of
from tests.web.playing import PHONE, misfits, touch

LONG_WORDS = {
    "score": "Punktzahl",
    "best": "Лучший результат",
    "moves": "Spielzüge",
    "place": "Ranglistenplatz",
    "undo": "Rückgängig machen",
    "hint": "Подсказка",
    "restart": "Начать новую игру",
}
# A phone on its side, under the browser's own bar.
LOW = (568, 260)
# Discord has no plain "en" or "es".
DISCORDS_CODES = {"en": "en-GB", "es": "es-ES"}


async def test_long_labels_fit_a_phone_either_way_up(open_page, link, saves, slot):
    await put_game(saves, slot, game_at("0 2 2 0/0 0 0 0/0 0 0 0/0 0 0 0", score=123_456))
    page = await open_page(link, **PHONE)
    await expect(page.locator("#moves")).to_have_text("0")
    await touch(page, "L")
    await expect(page.locator("#place")).to_be_visible()
    await page.evaluate(
        """(words) => {
            for (const part of document.querySelectorAll("[data-word]")) {
                part.textContent = words[part.dataset.word] ?? part.textContent;
            }
        }""",
        LONG_WORDS,
    )
    assert await misfits(page, (360, 640)) == []


async def test_each_language_follows_the_link_and_fits_a_phone(discord, bot, open_page, saves):
    for number, code in enumerate(languages(), start=1):
        player = await Player(discord, number, locale=DISCORDS_CODES.get(code, code)).open()
        with use_language(language_for(code)):
            words, title = wording()["words"], say("{name}'s game", name=player.name)
        await put_game(saves, solo(player.id), game_at(LAST_MOVE, score=123_456))
        page = await open_page(await link_of(player), **PHONE, locale="sv-SE")
        await expect(page.locator("#title")).to_have_text(title)
        assert await misfits(page, (360, 640), LOW) == [], code
        await expect(page.locator("html")).to_have_attribute("lang", code)
        await touch(page, "L")
        await expect(page.locator("#outcome .strong:visible")).to_have_text(words["restart"])
        assert await misfits(page, (360, 640), LOW) == [], code

        for name in ("daily", "duels", "event", "rankings", "review", "settings"):
            await page.locator(f"[href='#{name}']").tap()
            await expect(page.locator(f"[href='#{name}'][aria-current=page]")).to_be_visible()
            assert await misfits(page, (360, 640), LOW) == [], (code, name)
        await page.close()


async def test_a_language_chosen_in_settings_comes_first_even_on_an_open_page(
    discord, bot, open_page
):
    player = await Player(discord, locale="de").open()
    link = await link_of(player)
    page = await open_page(link)
    await expect(page.locator("html")).to_have_attribute("lang", language_for("de").code)
    await page.clock.resume()
    await player.pick("English", (await player.command("settings")).message)
    await expect(page.locator("#title")).to_have_text(f"{player.name}'s game")
    await expect(page.locator("#trouble")).to_be_hidden()


@pytest.mark.parametrize(
    ("wish", "code"), [("de-AT,en;q=0.5", "de"), ("xx, ru", "ru"), ("*", "en")]
)
async def test_a_link_that_is_not_valid_is_refused_in_the_browsers_language(link, wish, code):
    with use_language(language_for(code)):
        refusal = say(WebReason.BAD_LINK.value)
    async with connected(link, **{"Accept-Language": wish}) as page:
        await page.send("hello", key="", link="1", claimant="a", route="", page=1)
        assert (await page.hear("goodbye"))["text"] == refusal
