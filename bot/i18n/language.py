"""The languages, and which is the current one.

A language is one gettext catalogue in `locales/`. English is the source text, and needs none.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot.common.pycache import made_once

# A placeholder, or a stray brace.
_BRACES = re.compile(r"\{\w+\}|[{}]")


def _is_sound(message: Message) -> bool:
    english = message.id if isinstance(message.id, str) else " ".join(message.id)
    forms = [message.string] if isinstance(message.string, str) else message.string or [""]
    known = set(_BRACES.findall(english))
    return all(form and set(_BRACES.findall(form)) <= known for form in forms)


def _compiled(catalogue: Catalog) -> bytes:
    """A translation that is missing, or could not be filled in, leaves its sentence English."""
    for message in [each for each in catalogue if each.id and not _is_sound(each)]:
        catalogue.delete(message.id, message.context)
    compiled = BytesIO()
    write_mo(compiled, catalogue)
    return compiled.getvalue()


def _compiled_file(path: Path) -> bytes:
    with path.open("rb") as file:
        return _compiled(read_po(file))


@dataclass(frozen=True, eq=False)
class Language:
    # Its catalogue's file name: `de`, `pt-BR`.
    code: str
    # For numbers, dates and lists.
    locale: Locale
    translations: NullTranslations

    @classmethod
    def of_catalogue(cls, catalogue: Catalog) -> "Language":
        return cls._of_compiled(_compiled(catalogue))

    @classmethod
    def of_file(cls, path: Path) -> "Language":
        return cls._of_compiled(bytes(made_once(path, _compiled_file)))

    @classmethod
    def _of_compiled(cls, compiled: bytes) -> "Language":
        translations = GNUTranslations(BytesIO(compiled))
        identifier = translations.info()["language"]
        return cls(identifier.replace("_", "-"), Locale.parse(identifier), translations)

    @property
    def name(self) -> str:
        """What its speakers call it."""
        locale = self.locale
        name = (locale.display_name if "-" in self.code else locale.language_name) or self.code
        return name[0].upper() + name[1:]


# British, for the day before the month.
_ENGLISH = Language("en", Locale("en", "GB"), NullTranslations())
_current = ContextVar("language", default=_ENGLISH)


@cache
def languages() -> dict[str, Language]:
    """By code, English first."""
    paths = sorted(Path(__file__).with_name("locales").glob("*.po"))
    found = [_ENGLISH, *map(Language.of_file, paths)]
    return {language.code: language for language in found}


def language_for(code: str) -> Language:
    """The language for one of Discord's locales, or else English."""
    known = languages()
    return known.get(code) or known.get(code.partition("-")[0]) or known["en"]


def current_language() -> Language:
    return _current.get()


@contextmanager
def use_language(language: Language) -> Iterator[None]:
    """Set once for each interaction or post. Tasks inherit it; threads and workers do not."""
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)
