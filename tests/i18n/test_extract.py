"""Finding the sentences in the source, and updating catalogues with them."""

import pytest
from babel.messages.pofile import read_po

from bot.i18n.extract import template, update
from bot.i18n.language import Language

SOURCE = """
# Translators: a button.
# It takes a move back.
UNDO = N_("Undo")
title = f"### {say('Your {what}', what=say('record'))}"
# Translators: of a game.
length = say_count(
    "{count} move", "{count} moves", 3
)
shown = say(UNDO), log.info("Not for players")
"""


@pytest.fixture
def root(tmp_path):
    (tmp_path / "bot" / "i18n" / "locales").mkdir(parents=True)
    (tmp_path / "bot" / "board.py").write_text(SOURCE)
    return tmp_path


def test_every_marked_sentence_is_found_with_its_note(root):
    assert {message.id: message.auto_comments for message in template(root) if message.id} == {
        "Undo": ["Translators: a button.", "It takes a move back."],
        "Your {what}": [],
        "record": [],
        ("{count} move", "{count} moves"): ["Translators: of a game."],
    }


def test_an_update_keeps_translations_and_stops_using_outdated_ones(root):
    update(["pt-BR"], root)
    path = root / "bot" / "i18n" / "locales" / "pt-BR.po"
    text = path.read_text()
    for english, translated in (("Undo", "Desfazer"), ("record", "recorde")):
        text = text.replace(f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{translated}"')
    path.write_text(text)
    (root / "bot" / "board.py").write_text(SOURCE.replace("record", "records"))
    update([], root)
    with path.open("rb") as file:
        language = Language.of_catalogue(read_po(file))
    assert str(language.locale) == "pt_BR"
    assert language.translations.gettext("Undo") == "Desfazer"
    assert language.translations.gettext("records") == "records"
