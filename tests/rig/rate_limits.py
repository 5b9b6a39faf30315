"""Discord's limits on how often a bot may post and edit, as a middleware for the loopback."""

import time
from collections import defaultdict, deque

from aiohttp import web

from tests.rig.network import error

# Requests, and the seconds in which they are counted. Discord publishes only the first.
GLOBAL, BY_TOKEN, BY_CHANNEL = (50, 1), (5, 2), (5, 5)


class RateLimits:
    def __init__(self):
        self.refused = 0
        # The most requests with the bot's own token in any second.
        self.busiest = 0
        self._recent = defaultdict(deque)

    def _count(self, bucket, seconds):
        recent, now = self._recent[bucket], time.perf_counter()
        recent.append(now)
        while recent[0] <= now - seconds:
            recent.popleft()
        return len(recent)

    @web.middleware
    async def enforce(self, request, handler):
        where, is_over = request.match_info, False
        if request.path.startswith("/api/webhooks/"):
            is_over = self._count(where["token"], BY_TOKEN[1]) > BY_TOKEN[0]
        elif request.path.startswith("/api/channels/"):
            is_over = self._count(where["id"], BY_CHANNEL[1]) > BY_CHANNEL[0]
        if "Authorization" in request.headers:
            count = self._count("global", GLOBAL[1])
            self.busiest = max(self.busiest, count)
            is_over |= count > GLOBAL[0]
        self.refused += is_over
        return error(429, 0) if is_over else await handler(request)
