"""Who is spoken to in which language, and that every card can be shown in each."""

import re

import pytest
from babel.messages import Catalog

from bot.features.sessions.service import Site
from bot.i18n.extract import template
from bot.i18n.language import Language, language_for, languages, use_language
from bot.i18n.text import say
from tests.cogs.phone import phone_of
from tests.cogs.tour import Tour
from tests.rig import limits
from tests.rig.screen import walk

_KEPT = r"\{\w+\}|`[^`]*`"
_CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "абцдефгхийклмнопщрстувшжызАБЦДЕФГХИЙКЛМНОПЩРСТУВШЖЫЗ",
)
# Commands, grids of tiles, timestamps and mentions, and a tile's short form.
_IN_EVERY_LANGUAGE = r"```.*?```|`[^`]*`|<[^>]*>|\b\d+[hk]\b|\b[AB] ="


def pseudo(sentence):
    pieces = re.split(f"({_KEPT})", sentence)
    return "".join(piece if n % 2 else piece.translate(_CYRILLIC) for n, piece in enumerate(pieces))


@pytest.fixture
def pseudo_language(monkeypatch):
    """Every sentence in other letters. What is left in Latin ones has bypassed the catalogue."""
    catalogue = Catalog("bg")
    for message in filter(lambda message: message.id, template()):
        translated = tuple(map(pseudo, message.id)) if message.pluralizable else pseudo(message.id)
        catalogue.add(message.id, translated, context=message.context)
    monkeypatch.setitem(languages(), "bg", Language.of_catalogue(catalogue))
    return "bg"


def wording(components):
    for part in walk(components):
        if "options" in part and part["custom_id"].endswith("language"):
            # Each language goes by its own name.
            part = {"options": part["options"][:1]}
        for holder in (part, *part.get("options", ()), *part.get("items", ())):
            fields = ("content", "label", "description", "title")
            yield from filter(None, map(holder.get, fields))
        if part.get("type") != 4 and part.get("placeholder"):
            yield part["placeholder"]


async def test_no_sentence_bypasses_the_catalogue(world, pseudo_language):
    tour = await Tour(world, pseudo_language).take()
    shown = [*tour.messages, *([{"type": 0, **modal}] for modal in tour.boxes)]
    texts = {text for components in shown for text in wording(components)}
    english = [
        text
        for text in texts
        if re.search("[A-Za-z]", re.sub(_IN_EVERY_LANGUAGE, "", text, flags=re.S))
    ]
    assert not english, "\n\n".join(english)
    assert len(texts) > 200 and len(tour.boxes) >= 2


@pytest.mark.parametrize("code", languages())
async def test_every_card_is_within_discords_limits(world, code, caplog):
    tour = await Tour(world, code).take()
    for components in tour.messages:
        media = [each for part in walk(components) for each in limits.media_of(part)]
        files = {each["url"].rpartition("/")[2] for each in media}
        limits.check_message({"components": components, "flags": limits.COMPONENTS_V2}, files)
    for modal in tour.boxes:
        limits.check_modal(modal)
    assert "Discord did not take" not in caplog.text


async def choose(world, player, language):
    settings = await world.command(player, "settings")
    await settings.actor.select(settings.message, [language], custom_id="2048:language")
    return settings


def in_language(code, sentence, **values):
    with use_language(language_for(code)):
        return say(sentence, **values)


async def test_a_chosen_language_is_used_at_once_and_can_be_taken_back(world):
    board = await world.command(world.ada, "2048")
    stale = await world.command(world.ben, "2048")
    settings = await choose(world, world.ada, "de")
    assert in_language("de", "### ⚙️ Your settings") in settings.text and "Your" not in settings.text

    await board.move()
    assert in_language("de", "Undo") in board.screen.buttons and "Undo" not in board.screen.buttons
    refusal = await stale.seen_by(world.ada).click("⬅️")
    assert refusal.is_private and "`/2048`" in refusal.text and "your" not in refusal.text

    await choose(world, world.ada, "discord")
    await world.env.advance_time(10)
    await board.press(in_language("de", "Undo"))
    assert board.screen.moves == 0 and "Move taken back." in board.text


async def test_a_shared_message_keeps_the_servers_language_whoever_clicks(world):
    await choose(world, world.ada, "de")
    await choose(world, world.ben, "ja")
    await (await world.game(world.ada, "2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0")).press("⬅️")
    coop = await world.command(world.ada, "coop")
    await coop.seen_by(world.ben).move()
    duel = await world.command(world.ada, "duel", opponent=world.ben)
    await duel.seen_by(world.ben).press("Accept")
    leaderboard = await world.command(world.ada, "leaderboard")
    await leaderboard.pick("This week")
    assert "Last move: Ben" in coop.text and "accepted" in duel.text and "week" in leaderboard.text
    own = await duel.seen_by(world.ben).click("Play")
    assert in_language("ja", "Type moves") in own.screen.buttons


async def test_help_fits_one_screen_of_a_phone(world, async_browser):
    world.env.bot.services.sessions.site = Site("https://2048.example/")
    cards = {}
    for code in languages():
        await choose(world, world.ada, code)
        cards[code] = await world.command(world.ada, "help")
    assert "Keys & swipe" in cards["en"].text
    async with phone_of(world, async_browser, world.ada) as phone:
        heights = {code: (await phone.buttons(card))[0] for code, card in cards.items()}
    # What a screen 740 pixels tall leaves between Discord's header and its message box.
    assert max(heights.values()) <= 580, heights
