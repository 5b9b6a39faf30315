"""What the keys W, A, S and D type in each of the world's scripts."""

import re
import unicodedata

from bot.engine.board import Direction

Keyboard = frozenset[tuple[str, Direction]]

# What an input method makes of several presses.
_COMPOSED = {
    "ㄵ": "ㄴㅈ",
    "すぁ": "swa",
    "どぁ": "dwa",
    "あ": "a",
    "わ": "wa",
    "さ": "sa",
    "だ": "da",
}
# Capital sigma stays, because it is the capital of two different keys.
_SAME_KEYS = {"Σ": "Σ", "'": "׳", "’": "׳", "ㅉ": "\N{HANGUL CHOSEONG CIEUC}"}


def key_of(character: str) -> str:
    """A key, whatever its case or width."""
    return _SAME_KEYS.get(character) or unicodedata.normalize("NFKC", character).lower()


def as_pressed(text: str) -> str:
    """Take apart what Korean and Japanese input methods have joined.

    >>> as_pressed("わっさだ")
    'wassada'
    """
    for composed, keys in _COMPOSED.items():
        text = text.replace(composed, keys)
    # A small tsu is one more press of the consonant after it.
    return re.sub("(っ+)([wsd]?)", lambda run: run[2] * (len(run[1]) + 1) or run[0], text)


def _keyboard(keys: str) -> Keyboard:
    directions = (Direction.UP, Direction.LEFT, Direction.DOWN, Direction.RIGHT)
    return frozenset(
        (key_of(key), direction)
        for choices, direction in zip(keys.split(), directions, strict=True)
        for key in choices
    )


QWERTY = _keyboard("w a s d")
# No Latin layout can be told from a slip on QWERTY, so this one is read only where it is asked for.
AZERTY = _keyboard("z q s d")
RUSSIAN = _keyboard("ц ф ыі в")  # And Ukrainian.
# What a finger hits when it misses one of QWERTY's four keys, or of RUSSIAN's.
NEAR_MISSES = frozenset("qerfzxcйукаячс")
KEYBOARDS = (
    QWERTY,
    RUSSIAN,
    _keyboard("ц й ы б"),  # Mongolian
    _keyboard("у ь я а"),  # Bulgarian
    _keyboard("вшњ а с д"),  # Phonetic Bulgarian and Russian, Serbian, Macedonian
    _keyboard("ςΣ α σΣ δ"),  # Greek
    _keyboard("წ ა ს დ"),  # Georgian
    _keyboard("׳ ש ד ג"),  # Hebrew
    _keyboard("ص ش س يی"),  # Arabic, Persian
    _keyboard("ै ो े ्"),  # Hindi
    _keyboard("ไ ฟ ห ก"),  # Thai
    _keyboard("ㅈ ㅁ ㄴ ㅇ"),  # Korean
    _keyboard("てテ ちチ とト しシ"),  # Kana
    _keyboard("ㄊ ㄇ ㄋ ㄎ"),  # Zhuyin
    _keyboard("田 日 尸 木"),  # Cangjie
)
