"""Moves as people type them: arrows, words, or the keys W, A, S and D in any script.

A move cannot always be taken back, so nothing is guessed.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import filterfalse
from types import MappingProxyType

from bot.engine.board import Direction
from bot.engine.keyboards import (
    KEYBOARDS,
    NEAR_MISSES,
    QWERTY,
    RUSSIAN,
    Keyboard,
    as_pressed,
    key_of,
)

MOST_TYPED = 50

_ARROWS = {
    arrow: direction
    for direction, arrows in {
        Direction.LEFT: "←⬅⇦⇐◀◄",
        Direction.UP: "↑⬆⇧⇑▲",
        Direction.DOWN: "↓⬇⇩⇓▼",
        Direction.RIGHT: "→➡⮕⇨⇒▶►",
    }.items()
    for arrow in arrows
}
_ENGLISH = {direction.word: direction for direction in Direction}
# The last four cannot be seen. They say whether an arrow is an emoji, and which way text runs.
_SEPARATORS = ",;./-、。・،\ufe0e\ufe0f\u200e\u200f"
_USUAL_KEYS = {key for key, _ in QWERTY | RUSSIAN}


class NotAMove(ValueError):
    def __init__(self, character: str) -> None:
        super().__init__(character)
        self.character = character


class UncertainKey(NotAMove):
    """The character could be meant in more than one way."""


class MixedKeys(NotAMove):
    """The character is a move on some keyboard, but on none that has the keys before it."""


def read_moves(
    typed: str,
    *,
    words: Mapping[str, Direction] = MappingProxyType({}),
    keyboard: Keyboard = QWERTY,
) -> list[Direction]:
    """Read moves in any case, spaced or not.

    `words` are understood beside the English ones. `keyboard` has the keys that the player was
    asked for, beside WASD.

    >>> "".join(read_moves("W, a, ↓ ➡️ left"))
    'ULDRL'
    >>> "".join(read_moves("u d l r"))
    'UDLR'
    >>> "".join(read_moves("左左上", words={"左": Direction.LEFT, "上": Direction.UP}))
    'LLU'
    """
    text = as_pressed("".join(map(_narrow, unicodedata.normalize("NFC", typed))))
    known = {as_pressed(word): direction for word, direction in {**_ENGLISH, **words}.items()}
    known |= {_unaccented(word): direction for word, direction in known.items()}
    pieces = list(_pieces(text, known))
    keys = [piece for piece, direction in pieces if direction is None]
    initials = [
        frozenset((key_of(word[0]), direction) for word, direction in language.items())
        for language in (_ENGLISH, words)
    ]
    has_words = any(direction and piece.isalpha() for piece, direction in pieces)
    meanings: dict[str, Direction] = {}
    # Someone may switch scripts halfway, and no key of one is a key of another.
    for script in dict.fromkeys(map(_script, keys)):
        of_script = [key for key in keys if _script(key) == script]
        meanings |= _meanings(of_script, [QWERTY, keyboard], initials, has_words)
    return [move for piece, direction in pieces if (move := direction or meanings.get(piece))]


def _narrow(character: str) -> str:
    """Japanese and Chinese keyboards type full-width letters and commas."""
    is_variant = unicodedata.east_asian_width(character) in ("F", "H")
    return unicodedata.normalize("NFKC", character) if is_variant else character


def _unaccented(word: str) -> str:
    """As it is typed on a keyboard that lacks the language's letters."""
    parts = unicodedata.normalize("NFD", word)
    return unicodedata.normalize("NFC", "".join(filterfalse(unicodedata.combining, parts)))


def _pieces(text: str, words: dict[str, Direction]) -> Iterator[tuple[str, Direction | None]]:
    """Each word and arrow with its direction, and each other character with none."""
    longest_first = sorted(words, key=len, reverse=True)
    pattern = "".join(f"({re.escape(word)})|" for word in longest_first) + "."
    # A word may touch another word, but no key: "downs" is not two moves.
    last_letter, was_word = "", False
    for match in re.finditer(pattern, text, re.IGNORECASE | re.DOTALL):
        piece = match[0]
        word = longest_first[match.lastindex - 1] if match.lastindex else None
        if last_letter and piece.isalpha() and was_word != bool(word):
            stray = last_letter if word else piece
            is_key = any(key_of(stray) in dict(keyboard) for keyboard in KEYBOARDS)
            raise UncertainKey(stray) if is_key else NotAMove(stray)
        last_letter, was_word = piece[-1] if piece.isalpha() else "", bool(word)
        if word:
            yield piece, words[word]
        elif not (piece.isspace() or piece in _SEPARATORS):
            yield piece, _ARROWS.get(piece)


def _script(character: str) -> str:
    key = key_of(character)
    return "LATIN" if key.isascii() else unicodedata.name(key[0], "").partition(" ")[0]


def _meanings(
    typed: list[str], asked_for: list[Keyboard], initials: list[Keyboard], has_words: bool
) -> dict[str, Direction]:
    """What each character means, if every keyboard that has them all agrees."""
    keyboards = _having(typed, [*asked_for, *KEYBOARDS, *initials])
    strays = [character for character in typed if key_of(character) not in _USUAL_KEYS]
    if any(each in asked_for for each in keyboards):
        # Only among words might D be short for "down".
        meant = asked_for + initials if has_words else asked_for
        keyboards = [each for each in keyboards if each in meant]
    elif len(strays) == 1 and (len(typed) > 1 or key_of(strays[0]) in NEAR_MISSES):
        # One slip of a finger must not turn the usual keys into initials, or another keyboard's.
        raise UncertainKey(strays[0])
    meanings = {}
    for character in dict.fromkeys(typed):
        key = key_of(character)
        directions = {move for keyboard in keyboards for each, move in keyboard if each == key}
        if len(directions) > 1:
            raise UncertainKey(character)
        (meanings[character],) = directions
    # Hebrew has an apostrophe where W is. With no Hebrew letter, it may be a quotation mark.
    if set(map(key_of, typed)) == {key_of("'")}:
        raise UncertainKey(typed[0])
    return meanings


def _having(typed: list[str], keyboards: list[Keyboard]) -> list[Keyboard]:
    known = {key for keyboard in keyboards for key, _ in keyboard}
    for character in typed:
        if key_of(character) not in known:
            raise NotAMove(character)
    for character in dict.fromkeys(typed):
        keyboards = [keyboard for keyboard in keyboards if key_of(character) in dict(keyboard)]
        if not keyboards:
            raise MixedKeys(character)
    return keyboards
