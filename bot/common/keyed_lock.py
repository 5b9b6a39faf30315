"""Taking turns, so that quick requests stay in order."""

import asyncio
from collections.abc import Hashable
from weakref import WeakValueDictionary


class KeyedLock:
    """A first-come queue for each key, which is dropped when nobody is in it."""

    def __init__(self, at_once: int = 1) -> None:
        self._at_once = at_once
        self._queues: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    def at(self, key: Hashable) -> asyncio.Semaphore:
        queue = self._queues.get(key)
        if queue is None:
            queue = self._queues[key] = asyncio.Semaphore(self._at_once)
        return queue
