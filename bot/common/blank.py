"""Telling text that would show as nothing."""

import unicodedata

# Controls, spaces, and marks that need a letter to sit on.
_UNSEEN = {"Cc", "Cf", "Cs", "Zs", "Zl", "Zp", "Mn", "Me"}
# Unicode counts these as letters and symbols: Hangul's fillers, and blanks of braille and music.
_FILLERS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"


def is_blank(text: str) -> bool:
    """
    >>> is_blank("\\u3164 \\u2800\\u200b\\ufe0f"), is_blank("\\u3164."), is_blank("🫨")
    (True, False, False)
    """
    return all(each in _FILLERS or unicodedata.category(each) in _UNSEEN for each in text)
