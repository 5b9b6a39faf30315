"""A catalogue is compiled once, and what was kept of it never hides its file."""

import os

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po

from bot.i18n.language import Language


def write(path, translation):
    catalogue = Catalog("pt_BR")
    catalogue.add("Undo", translation)
    with path.open("wb") as file:
        write_po(file, catalogue)


def undo(path):
    return Language.of_file(path).translations.gettext("Undo")


@pytest.fixture
def path(tmp_path):
    write(tmp_path / "pt-BR.po", "Desfazer")
    return tmp_path / "pt-BR.po"


@pytest.fixture
def kept(path):
    assert Language.of_file(path).code == "pt-BR"
    [kept] = path.with_name("__pycache__").iterdir()
    return kept


def test_an_unchanged_catalogue_is_not_compiled_again(path, kept):
    os.utime(kept, (0, 0))
    assert undo(path) == "Desfazer" and kept.stat().st_mtime == 0


def test_a_correction_shows_at_the_next_start(path, kept):
    write(path, "Reverter")
    assert undo(path) == "Reverter"


@pytest.mark.parametrize("length", [0, 30, -5])
def test_a_half_written_file_is_replaced(path, kept, length):
    whole = kept.read_bytes()
    kept.write_bytes(whole[:length])
    assert undo(path) == "Desfazer" and kept.read_bytes() == whole


def test_nothing_has_to_be_kept(path):
    path.with_name("__pycache__").touch()
    assert undo(path) == "Desfazer"
