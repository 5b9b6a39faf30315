"""Marking wording that is said later, when its reader's language is known.

This imports no Babel, so that the services and the coach's workers do not load it.
"""

from enum import Enum


def N_(sentence: str) -> str:
    """Put a constant in the catalogues. Pass it to `say` when it is shown."""
    return sentence


def N_count(one: str, many: str) -> tuple[str, str]:
    """Like `N_`, for `say_count`."""
    return one, many


class Reason(Enum):
    """Why something is refused. Each feature has a subclass, whose values are marked sentences."""
