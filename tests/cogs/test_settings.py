"""/settings at a phone's width, where a menu cuts off a choice that is too long."""

from bot.i18n.language import languages
from tests.cogs.phone import phone_of

TOO_LONG = """async (card, labels) => {
    const shown = card.querySelector('.select-value-label');
    const cut = [];
    for (const label of labels) {
        shown.textContent = label;
        shown.offsetWidth;
        await document.fonts.ready;
        if (shown.scrollWidth > shown.clientWidth) cut.push(label);
    }
    return cut;
}"""


async def test_every_choice_fits_its_menu_in_every_language(world, async_browser):
    labels = set()
    for code in languages():
        await world.env.bot.services.preferences.choose(world.ada.id, "language", code)
        card = await world.command(world.ada, "settings")
        labels |= {option["label"] for menu in card.screen.menus for option in menu["options"]}
    too_long = "long " * 9
    async with phone_of(world, async_browser, world.ada) as phone:
        await phone.resize(360)
        cut = await phone.card(card).evaluate(TOO_LONG, [too_long, *sorted(labels)])
    assert cut == [too_long], "\n".join(cut)
