"""Ids for games, duels and visits, whoever asks for them."""

import secrets

# Laid out as Discord's are, so that they sort among the ids that interactions gave.
_EPOCH_MILLISECONDS = 1_420_070_400_000
_RANDOM_BITS = 22

_last = 0


def new_id(time: float) -> int:
    """An id that grows with time, and is larger than any that this process has given.

    Should two processes draw the same one, the table's key refuses the second, which draws again.
    """
    global _last
    moment = int(time * 1000) - _EPOCH_MILLISECONDS
    _last = max(_last + 1, moment << _RANDOM_BITS | secrets.randbits(_RANDOM_BITS))
    return _last


def tenth_of(id_: int) -> int:
    """In which tenth of its second an id was given."""
    return ((id_ >> _RANDOM_BITS) + _EPOCH_MILLISECONDS) % 1000 // 100


def time_of(id_: int) -> int:
    """When an id was given, by `new_id` or by Discord."""
    return ((id_ >> _RANDOM_BITS) + _EPOCH_MILLISECONDS) // 1000
