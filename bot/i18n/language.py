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
from importlib.resources import files
from io import BytesIO

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

# A placeholder, or a stray brace.
_BRACES = re.compile(r"\{\w+\}|[{}]")


def _is_sound(message: Message) -> bool:
    english = message.id if isinstance(message.id, str) else " ".join(message.id)
    forms = [message.string] if isinstance(message.string, str) else message.string or [""]
    known = set(_BRACES.findall(english))
    return all(form and set(_BRACES.findall(form)) <= known for form in forms)


@dataclass(frozen=True, eq=False)
class Language:
    # Its catalogue's file name: `de`, `pt-BR`.
    code: str
    # For numbers, dates and lists.
    locale: Locale
    translations: NullTranslations

    @classmethod
    def of_catalogue(cls, catalogue: Catalog) -> "Language":
        """A translation that is missing, or could not be filled in, leaves its sentence English."""
        for message in [each for each in catalogue if each.id and not _is_sound(each)]:
            catalogue.delete(message.id, message.context)
        # Compiled in memory, so that no way of installing the bot needs a build step.
        compiled = BytesIO()
        write_mo(compiled, catalogue)
        compiled.seek(0)
        locale = Locale.parse(catalogue.locale_identifier)
        code = str(catalogue.locale_identifier).replace("_", "-")
        return cls(code, locale, GNUTranslations(compiled))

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
    found = [_ENGLISH]
    for path in sorted((files("bot.i18n") / "locales").iterdir(), key=lambda path: path.name):
        if path.name.endswith(".po"):
            with path.open("rb") as file:
                found.append(Language.of_catalogue(read_po(file)))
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
