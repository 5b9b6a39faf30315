"""Waiting for something that is not up yet, such as the network just after a boot."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from itertools import chain, repeat
from typing import TypeVar

from bot.common.errors import DatabaseFault, HostError

log = logging.getLogger(__name__)

T = TypeVar("T")

_PAUSES = (1, 2, 4, 8, 16, 30)


class Outage(HostError):
    """A problem that may pass by itself."""


class DatabaseOutage(DatabaseFault, Outage):
    """The database's server does not answer."""


async def retry_forever(attempt: Callable[[], Awaitable[T]]) -> T:
    """Try until there is no outage, and log only the first."""
    pauses = chain(_PAUSES, repeat(_PAUSES[-1]))
    has_told = False
    while True:
        try:
            return await attempt()
        except Outage as outage:
            if not has_told:
                log.warning("%s The bot keeps trying, and will start when it can.", outage)
            has_told = True
        await asyncio.sleep(next(pauses))
