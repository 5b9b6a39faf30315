"""Every language has every sentence, in a form that the bot can fill in."""

import ast
import itertools
import re
from collections import Counter
from contextlib import suppress
from importlib.resources import files
from pathlib import Path
from string import Formatter

import pytest
from babel.messages import Catalog
from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po
from discord import Locale

from bot.common.errors import Refusal
from bot.engine.board import Direction
from bot.i18n.extract import marked, template
from bot.i18n.language import Language, language_for, languages, use_language
from bot.i18n.moves import direction_name
from bot.i18n.text import date_at, listed, number, say, say_as, say_count
from cogs.play.typed import modal, typed_moves
from tests.rig.arrange import solo

ROOT = Path(__file__).parents[2]
TRANSLATED = sorted(languages().keys() - {"en"})
SENTENCES = template()
FOR_HOSTS = {ROOT / "bot/web/settings.py", ROOT / "bot/i18n/extract.py"}


@pytest.fixture(params=TRANSLATED, scope="module")
def catalogue(request):
    with (files("bot.i18n") / "locales" / f"{request.param}.po").open("rb") as file:
        return read_po(file)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(sentence):
    return {name for _, name, _, _ in Formatter().parse(sentence) if name is not None}


def markup(sentence):
    """What Discord acts on: commands, bold type, headings and small print."""
    return Counter(re.findall(r"`[^`]*`|\*\*|^### |^-# ", sentence, re.MULTILINE))


def test_every_sentence_is_translated(catalogue):
    """`python -m bot.i18n.extract` adds those that are missing, to be filled in."""
    english = {(each.context, each.id) for each in SENTENCES if each.id}
    done = {
        (each.context, each.id)
        for each in catalogue
        if each.id and all(forms(each.string)) and not each.fuzzy
    }
    assert done == english


def test_a_translation_has_the_placeholders_and_markup_of_its_sentence(catalogue):
    faults = [
        translation
        for message in catalogue
        for translation in forms(message.string)
        if message.id
        and translation
        and any(same(translation) != same(forms(message.id)[-1]) for same in (placeholders, markup))
    ]
    assert not faults, "\n".join(faults)


def test_plurals_follow_the_languages_rule(catalogue):
    rule = get_plural(catalogue.locale)
    assert (catalogue.num_plurals, catalogue.plural_expr) == (rule.num_plurals, rule.plural_expr)
    assert {len(each.string) for each in catalogue if each.pluralizable} == {rule.num_plurals}


def test_a_catalogue_says_who_translated_it(catalogue):
    assert re.search(r"Model-translated|Translated by \w", catalogue.header_comment)


@pytest.mark.parametrize("code", languages())
def test_typed_moves_take_the_languages_words_and_english(code):
    with use_language(language_for(code)):
        words = [direction_name(way) for way in Direction]
        for typed in (" ".join(words), ", ".join(words).lower(), "left up down right", "awsd"):
            assert typed_moves(typed) == list(Direction)


@pytest.mark.parametrize(
    "typed", ["SOL YUKARI AŞAĞI SAĞ", "sol yukari asagi sag", "SOL YUKARİ ASAGİ SAG"]
)
def test_typed_moves_take_turkish_in_capitals_and_without_its_letters(typed):
    with use_language(language_for("tr")):
        assert typed_moves(typed) == list(Direction)


@pytest.mark.parametrize(
    ("code", "typed"),
    [
        ("de", "links oben unten rechts"),
        ("ko", "왼쪽 위쪽 아래쪽 오른쪽"),
        ("ja", "ひだり上した右"),
    ],
)
def test_typed_moves_take_a_directions_other_words(code, typed):
    with use_language(language_for(code)):
        assert typed_moves(typed) == list(Direction)


@pytest.mark.parametrize("code", languages())
def test_every_key_that_the_box_names_works_in_any_order(code):
    layouts = ["WASD", *{"fr": ["ZQSD"], "ru": ["ЦФЫВ"]}.get(code, [])]
    with use_language(language_for(code)):
        (field,) = modal(solo(1)).children
        named = re.findall(r"(?<![A-ZА-Я])[A-ZА-Я](?![a-zа-я])", field.description)
        assert set("".join(layouts)) >= set(named) >= set(layouts[-1])
        for keys, length in itertools.product(layouts, (1, 2, 3)):
            for typed in map("".join, itertools.product(keys, repeat=length)):
                assert "".join(typed_moves(typed)) == typed.translate(str.maketrans(keys, "ULDR"))


@pytest.mark.parametrize("code", languages())
@pytest.mark.parametrize(("keys", "slips"), [("wasd", "qerfzxc"), ("цфыв", "йукаячс")])
def test_a_slip_on_to_a_neighbouring_key_is_never_played(code, keys, slips):
    played = set()
    with use_language(language_for(code)):
        for others, slip in itertools.product(itertools.product([*keys, ""], repeat=2), slips):
            with suppress(Refusal):
                typed_moves(typed := slip.join(others))
                played.add(typed)
    assert not {typed for typed in played if not (code == "fr" and set(typed) <= set("zqsd"))}


def test_discords_locales():
    current_language = {locale.value: language_for(locale.value).code for locale in Locale}
    own = {code: code for code in ("pt-BR", "fr", "de", "ru", "tr", "ja", "ko", "zh-CN")}
    others = {locale: code for locale, code in current_language.items() if code != "en"}
    assert others == {"es-ES": "es", "es-419": "es", **own}


def test_numbers_dates_and_lists_follow_the_language():
    with use_language(language_for("de")):
        assert (number(20_480), listed(["16", "8", "4"])) == ("20.480", "16, 8 und 4")
        assert date_at(0) == "01.01.1970"
    with use_language(language_for("ru")):
        moves = [say_count("Up to {count} move", "Up to {count} moves", n) for n in (21, 25)]
        assert moves[0].replace("21", "25") != moves[1]


def test_a_word_in_two_senses_has_a_translation_for_each():
    with use_language(language_for("zh-CN")):
        assert [say_as(sense, "Next") for sense in ("page", "puzzle")] == ["下一页", "下一题"]


@pytest.mark.parametrize("translation", ["", "Zug {number}", "Zug {count"])
def test_a_missing_or_broken_translation_falls_back_to_english(translation):
    catalogue = Catalog("de")
    catalogue.add("Move {count}", translation)
    catalogue.add(("{count} move", "{count} moves"), (translation, translation))
    with use_language(Language.of_catalogue(catalogue)):
        assert say("Move {count}", count=3) == "Move 3"
        assert say_count("{count} move", "{count} moves", 3) == "3 moves"


def test_no_sentence_in_a_front_end_goes_unmarked():
    """The tour in test_languages.py sees what is shown. This covers states that it never meets."""
    unmarked = []
    for folder in ("cogs", "bot/web", "bot/i18n", "bot/render", "bot/game", "bot/features"):
        for path in set((ROOT / folder).rglob("*.py")) - FOR_HOSTS:
            tree = ast.parse(path.read_text(encoding="utf-8"))
            exempt = {literal for _, literals in marked(tree) for literal in literals}
            exempt |= {
                part for node in ast.walk(tree) if is_for_hosts(node) for part in ast.walk(node)
            }
            unmarked += [
                f"{path.relative_to(ROOT)}: {node.value}"
                for node in ast.walk(tree)
                if isinstance(node, ast.Constant)
                and node not in exempt
                and re.search(r"\b[A-Z][a-z]+ [a-z]+\b", str(node.value))
            ]
    assert not unmarked, "\n".join(unmarked)


def is_for_hosts(node):
    """A docstring, a line of the log, or an error that no player sees."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return True
    return isinstance(node, ast.Call) and re.match(r"log\.|\w+Error$", ast.unparse(node.func))
