"""The way between the bot and the loopback Discord, and what goes over it."""

import asyncio
import json
import re
from contextlib import contextmanager

from aiohttp import web


def answer(data, status=200, **headers):
    text = data if isinstance(data, str) else json.dumps(data)
    # discord.py takes this content type only without a charset.
    headers["Content-Type"] = "application/json"
    return web.Response(body=text.encode(), status=status, headers=headers)


def error(status, code):
    # A 429 is retried only if it came through Discord's proxy.
    refusal = {"code": code, "message": "refused", "retry_after": 0.1}
    return answer(refusal, status, Via="1.1 google")


def has_files(request):
    return request.content_type == "multipart/form-data"


async def body_and_files(request):
    if not has_files(request):
        return await request.json(), {}
    # aiohttp's reader would cost more than the bot does, and the time would count against the bot.
    boundary = request.headers["Content-Type"].partition("boundary=")[2]
    parts = {}
    for part in (await request.read()).split(f"--{boundary}".encode())[1:-1]:
        headers, _, content = part.partition(b"\r\n\r\n")
        parts[re.findall(rb'name="(.*?)"', headers)[-1].decode()] = content[:-2]
    return json.loads(parts.pop("payload_json")), parts


class Network:
    """Delays in seconds. A request meets those that are set when it leaves the bot."""

    def __init__(self):
        # Half on the way there, and half on the way back.
        self.round_trip = 0.0
        # From an event, such as a click, to its arrival over the gateway.
        self.gateway_delay = 0.0
        # Further time on the way there, for a request with files: a fixed part, and one by size.
        self.upload_time = 0.0
        self.bytes_a_second = None
        self.requests = 0
        self._under_way = set()
        self._uploads_flow = asyncio.Event()
        self._uploads_flow.set()

    def set_round_trip(self, seconds):
        """Put Discord that far away, for requests and the gateway alike."""
        self.round_trip, self.gateway_delay = seconds, seconds / 2

    @contextmanager
    def uploads_held(self):
        """No request with files arrives until the end."""
        self._uploads_flow.clear()
        try:
            yield
        finally:
            self._uploads_flow.set()

    @web.middleware
    async def carry(self, request, handler):
        if request.path == "/":
            return await handler(request)
        self.requests += 1
        task = asyncio.current_task()
        self._under_way.add(task)
        try:
            return await self._there_and_back(request, handler)
        finally:
            self._under_way.discard(task)

    @property
    def is_busy(self):
        return bool(self._under_way)

    async def quiet(self, seconds=1.0):
        """For benchmarks, whose bots log nothing: wait for that long with no request under way."""
        before = None
        while self._under_way or before != self.requests:
            before = None if self._under_way else self.requests
            await asyncio.sleep(seconds if before is not None else 0.05)

    def cut(self):
        for task in self._under_way:
            task.cancel()

    async def _there_and_back(self, request, handler):
        size = len(await request.read())
        each_way = self.round_trip / 2
        if has_files(request):
            if seconds := self.upload_time + size / (self.bytes_a_second or float("inf")):
                await asyncio.sleep(seconds)
            await self._uploads_flow.wait()
            if request.transport is None:
                # The bot hung up in mid-upload, so Discord never has the whole request.
                return web.Response(status=400)
        if each_way:
            await asyncio.sleep(each_way)
        response = await handler(request)
        if each_way:
            await asyncio.sleep(each_way)
        return response
