"""The optional port: a health check at /health and Prometheus metrics at /metrics."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from bot.common.errors import DatabaseFault, HostError
from bot.db.database import Database
from bot.db.files import check_writable
from cogs._client import GameClient
from cogs._kit.reply import Reply

DATABASE_WAIT = 2.0
ANSWER_BUCKETS = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 2, 3)


class _Monitor:
    def __init__(self, client: GameClient, database: Database) -> None:
        self._client = client
        self._database = database
        self._connected: set[int] = set()
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._clicks = Counter(
            "bot_interactions", "Clicks, commands and typed boxes", ["kind"], registry=registry
        )
        self._answers = Histogram(
            "bot_answer_seconds",
            "From receiving an interaction to Discord taking its first response",
            buckets=ANSWER_BUCKETS,
            registry=registry,
        )
        self._errors = Counter("bot_errors", "Failed interactions", ["cause"], registry=registry)
        self._latency = Gauge(
            "bot_shard_latency_seconds", "Heartbeat round trip", ["shard"], registry=registry
        )
        client.observers.append(self._observe)
        client.add_listener(self._shard_up, "on_shard_connect")
        client.add_listener(self._shard_up, "on_shard_resumed")
        client.add_listener(self._shard_down, "on_shard_disconnect")

    async def _shard_up(self, shard_id: int) -> None:
        self._connected.add(shard_id)

    async def _shard_down(self, shard_id: int) -> None:
        self._connected.discard(shard_id)

    def _observe(self, reply: Reply) -> None:
        self._clicks.labels(reply.interaction.type.name).inc()
        if reply.answer_time is not None:
            self._answers.observe(reply.answer_time)
        if reply.failure:
            self._errors.labels(reply.failure).inc()

    async def _database_works(self) -> bool:
        try:
            # A write, because a locked or read-only database still answers a read.
            async with asyncio.timeout(DATABASE_WAIT):
                await check_writable(self._database)
        except (DatabaseFault, TimeoutError):
            return False
        return True

    async def health(self, _: web.Request) -> web.Response:
        shards = self._client.shard_ids or range(self._client.shard_count or 1)
        checks = {
            "gateway": self._connected >= set(shards),
            "database": await self._database_works(),
        }
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    async def metrics(self, _: web.Request) -> web.Response:
        for shard_id, latency in self._client.latencies:
            self._latency.labels(shard_id).set(latency if math.isfinite(latency) else math.nan)
        body = generate_latest(self._registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})


@asynccontextmanager
async def monitoring(
    client: GameClient, database: Database, host: str, port: int
) -> AsyncIterator[None]:
    monitor = _Monitor(client, database)
    site = web.Application()
    site.add_routes([web.get("/health", monitor.health), web.get("/metrics", monitor.metrics)])
    runner = web.AppRunner(site, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            raise HostError(
                f"Cannot listen on port {port}. Change METRICS_PORT or METRICS_HOST. ({error})"
            ) from None
        yield
    finally:
        await runner.cleanup()
