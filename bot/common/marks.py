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

    def in_english(self, values: dict[str, object]) -> str:
        sentence = self.value if isinstance(self.value, str) else self.value[values["count"] != 1]
        numbers = {name: f"{n:,}" for name, n in values.items() if isinstance(n, int)}
        return str(sentence).format_map(values | numbers)
